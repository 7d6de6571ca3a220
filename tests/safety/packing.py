"""Archives and workbooks, made in memory. They hold no time, so every run has the same bytes."""

import io
import lzma
import re
import zipfile
import zlib

import openpyxl
import py7zr


def seven_zip(content, name="rows", filters=({"id": py7zr.FILTER_LZMA2, "preset": 1},)):
    stored = io.BytesIO()
    with py7zr.SevenZipFile(stored, "w", filters=list(filters)) as made:
        made.writestr(content, name)
        made.header.files_info.files[0].update(creationtime=0, lastwritetime=0, lastaccesstime=0)
    return stored.getvalue()


def seven_zip_claiming(method, properties, *, copies=1):
    """Its index names a method and its settings, whatever the content was packed with."""
    stored = io.BytesIO()
    with py7zr.SevenZipFile(stored, "w", filters=[{"id": py7zr.FILTER_COPY}] * copies) as made:
        made.writestr(b"1", "rows")
        for coder in made.header.main_streams.unpackinfo.folders[0].coders:
            coder.update(method=method, properties=properties)
    return stored.getvalue()


def xz_claiming(content, megabytes):
    """A sound file, without the memory that packing with such a dictionary would take."""
    packed = bytearray(lzma.compress(content, preset=0))
    packed[16] = 2 * (megabytes.bit_length() + 7)
    packed[20:24] = zlib.crc32(packed[12:20]).to_bytes(4, "little")
    return bytes(packed)


def workbook_parts(*rows):
    book, stored = openpyxl.Workbook(), io.BytesIO()
    for row in rows or (["rev_id"], [1]):
        book.active.append(row)
    book.save(stored)
    with zipfile.ZipFile(stored) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    undated = re.sub(r"\d{4}-[\d:T-]+Z", "2020-01-01T00:00:00Z", parts["docProps/core.xml"])
    return parts | {"docProps/core.xml": undated}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w", method) as package:
        for name, content in parts.items():
            package.writestr(zipfile.ZipInfo(name), content, method)
    return stored.getvalue()


def workbook_with(part, old, new):
    parts = workbook_parts()
    [name] = [name for name in parts if part in name]
    assert old in parts[name]
    return zipped(parts | {name: parts[name].replace(old, new)})
