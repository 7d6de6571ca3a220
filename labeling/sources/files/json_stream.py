"""JSON text of any length, read a value at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from labeling.errors import Refusal
from labeling.sources.files.json_values import TOO_DEEP, check_shape, may_be_crowded, storable
from labeling.sources.files.limits import MAX_LINE
from labeling.sources.files.lines import PIECE_SIZE
from labeling.sources.files.rows import Origin

Found = tuple[int, int | None, Any]  # A value, after its line and its place in an array.

DECODER = json.JSONDecoder()
NOT_SPACE = re.compile(r"\S|\Z")
LONGEST_WORD = len(r"\ud83d\udc26")  # An error this near the window's end may be its doing.


class JsonStream:
    """`text` is a window on it, which reaches well past `position`, and grows for a long value."""

    def __init__(self, pieces: Iterator[str], line: int, origin: Origin) -> None:
        self.pieces, self.line, self.origin = pieces, line, origin
        self.text, self.position = "", 0
        self.columns_dropped = 0  # Of the window's first line.
        self.has_more, self.is_crowded = True, False
        self._move_to(0)

    def is_spent(self) -> bool:
        return self.position == len(self.text)

    def take(self, mark: str) -> bool:
        if found := self.text.startswith(mark, self.position):
            self._move_to(self.position + len(mark))
        return found

    def expect(self, mark: str) -> None:
        if not self.take(mark):
            raise self.origin.refusal(self.line, f"this is not valid JSON: expecting {mark}")

    def peek(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.position)
        return found[0] if found else ""

    def items(self) -> Iterator[Found]:
        """Of the array that was just opened."""
        item = 0
        while not self.take("]"):
            item += 1
            yield self.value(item)
            if not self.take(",") and not self.text.startswith("]", self.position):
                raise self.origin.refusal(self.line, "this is not valid JSON: expecting , or ]")

    def value(self, item: int | None = None) -> Found:
        line = self.line
        try:
            while not (decoded := self._decode()):
                if (held := len(self.text) - self.position) > MAX_LINE:
                    raise ValueError(f"the row is longer than {MAX_LINE >> 20} MB")
                # A small last step would hold two windows of nearly the full size.
                self._read_on(held if 4 * held < MAX_LINE else MAX_LINE + 1 - held)
            value = storable(decoded[0])
        except ValueError as error:
            raise self.origin.refusal(line, str(error), item) from None
        self._move_to(decoded[1])
        return line, item, value

    def _decode(self) -> tuple[Any, int] | None:
        """The value and its end, or None if it goes on past the window."""
        if self.is_crowded:
            check_shape(self.text, self.position)
        try:
            value, end = DECODER.raw_decode(self.text, self.position)
        except json.JSONDecodeError as error:
            is_open = error.msg.startswith("Unterminated")
            if self._may_go_on(len(self.text) if is_open else error.pos):
                return None
            raise self._syntax_refusal(error) from None
        except RecursionError:
            raise ValueError(TOO_DEEP) from None
        except ValueError:
            raise ValueError("a number has too many digits") from None
        return None if isinstance(value, float) and self._may_go_on(end) else (value, end)

    def _may_go_on(self, position: int) -> bool:
        return self.has_more and len(self.text) - position <= LONGEST_WORD

    def _syntax_refusal(self, error: json.JSONDecodeError) -> Refusal:
        line = self.line + self.text.count("\n", self.position, error.pos)
        column = error.colno + (self.columns_dropped if error.lineno == 1 else 0)
        fault = f"{error.msg.removesuffix(' at').lower()} at column {column}"
        return self.origin.refusal(line, f"this is not valid JSON: {fault}")

    def _move_to(self, position: int) -> None:
        """And on, past any space."""
        while True:
            found = NOT_SPACE.search(self.text, position)
            position = found.start() if found else position
            self.line += self.text.count("\n", self.position, position)
            self.position = position
            if not self.has_more or len(self.text) - position >= PIECE_SIZE:
                return
            self._read_on(PIECE_SIZE)
            position = 0

    def _read_on(self, wanted: int) -> None:
        line_start = self.text.rfind("\n", 0, self.position) + 1
        self.columns_dropped = self.position - (line_start or -self.columns_dropped)
        parts = [self.text[self.position :]]
        while wanted > 0 and (piece := next(self.pieces, "")):
            parts.append(piece)
            wanted -= len(piece)
        self.text, self.position, self.has_more = "".join(parts), 0, wanted <= 0
        self.is_crowded = may_be_crowded(self.text)
