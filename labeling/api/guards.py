"""What the API will read, and how often."""

import json
import math
import re
from collections.abc import Mapping
from itertools import islice
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from labeling.sources.files.json_values import STRING, TOO_DEEP, storable
from labeling.sources.files.values import MAX_INTEGER
from labeling.support.limits import seconds_to_wait

MAX_PARTS = 100_000  # Parsed, a short `[],` takes twenty times its size.
PART = re.compile(rf"{STRING}|[\[{{,]")


def _integer(spelled: str) -> int:
    if len(spelled) > 20 or abs(int(spelled)) > MAX_INTEGER:
        raise ValueError("an integer has more than 63 bits")
    return int(spelled)


def _finite(spelled: str) -> float:
    if not math.isfinite(number := float(spelled)):
        raise ValueError(f"{spelled[:20]} is not a finite number")
    return number


DECODER = json.JSONDecoder(parse_int=_integer, parse_float=_finite, parse_constant=_finite)


class Throttle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        self.seconds = seconds_to_wait(request._request, request.user.pk)
        return not self.seconds

    def wait(self) -> int:
        return self.seconds


class UploadParser(MultiPartParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except TypeError as error:  # From a part's header, whose other faults get this answer.
            raise ParseError from error


class BoundedJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            text = stream.read().decode((parser_context or {}).get("encoding", "utf-8"))
            if any(islice(PART.finditer(text), MAX_PARTS, None)):
                raise ValueError(f"it has more than {MAX_PARTS:,} parts")
            return storable(DECODER.decode(text))
        except (ValueError, RecursionError) as error:
            problem = TOO_DEEP if isinstance(error, RecursionError) else error
            raise ParseError(_("The body cannot be read: %s.") % problem) from error
