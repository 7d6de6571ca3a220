"""The zip file inside an xlsx workbook, read within limits that openpyxl does not set."""

import re
import zipfile
from typing import IO, Any

from labeling.sources.files.limits import MAX_UNPACKED_WORKBOOK, MAX_WORKBOOK, MAX_XML_TAGS

ROW_END = re.compile(rb"(?s:.*)</(?:\w+:)?(?:row|si)>")


class TooLarge(Exception):
    """Its message finishes the sentence "the workbook ..."."""


class Package(zipfile.ZipFile):
    """openpyxl `read`s a part that it parses whole, and `open`s one that it takes row by row."""

    def __init__(self, stored: IO[bytes]) -> None:
        super().__init__(stored)
        if sum(part.file_size for part in self.infolist()) > MAX_UNPACKED_WORKBOOK:
            raise TooLarge(f"unpacks to more than {MAX_UNPACKED_WORKBOOK >> 20} MB")
        # zipfile unpacks the other methods without a bound, and no spreadsheet writes them.
        methods = {part.compress_type for part in self.infolist()}
        if not methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise zipfile.BadZipFile

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        with super().open(name) as part:
            content = part.read(MAX_WORKBOOK + 1)
        if len(content) > MAX_WORKBOOK or content.count(b"<") > MAX_XML_TAGS:
            raise TooLarge("has too many styles or names")
        return content

    def open(self, name: Any, *args: Any, **options: Any) -> Any:
        return _Rows(super().open(name, *args, **options))


class _Rows:
    def __init__(self, part: IO[bytes]) -> None:
        self.part = part
        self.tags = 0  # Since the last row or shared text ended.

    def read(self, size: int = MAX_WORKBOOK) -> bytes:
        chunk = self.part.read(size)
        if ended := ROW_END.match(chunk):
            self.tags = 0
        self.tags += chunk.count(b"<", ended.end() if ended else 0)
        if self.tags > MAX_XML_TAGS:
            raise TooLarge(f"has {MAX_XML_TAGS:,} tags without a row")
        return chunk

    def close(self) -> None:
        self.part.close()

    def __enter__(self) -> "_Rows":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
