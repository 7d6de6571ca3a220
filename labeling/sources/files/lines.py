"""The lines of a UTF-8 file. Every kind of line end comes out as a line feed."""

import io
from collections.abc import Iterator

from labeling.sources.files.limits import MAX_LINE
from labeling.sources.files.rows import Origin
from labeling.sources.unpacking import as_stream

NUL_PROBLEM = "there is a NUL character, which cannot be stored. Remove it"
PIECE_SIZE = 1 << 17


def read_lines(chunks: Iterator[bytes], origin: Origin) -> Iterator[str]:
    return whole_lines(read_pieces(chunks, origin), origin)


def read_pieces(chunks: Iterator[bytes], origin: Origin) -> Iterator[str]:
    """Lines, with a long one in several pieces."""
    text, number = io.TextIOWrapper(as_stream(chunks), encoding="utf-8-sig"), 1
    try:
        while piece := text.readline(PIECE_SIZE):
            if "\0" in piece:
                raise origin.refusal(number, f"{NUL_PROBLEM}, or save the file as UTF-8")
            yield piece
            number += piece[-1] == "\n"
    except UnicodeDecodeError as error:
        number += error.object.count(b"\n", 0, error.start)
        raise origin.refusal(number, "this is not UTF-8 text. Save the file as UTF-8") from None


def whole_lines(pieces: Iterator[str], origin: Origin, start: int = 1) -> Iterator[str]:
    for number, piece in enumerate(pieces, start):
        yield piece if piece[-1] == "\n" else whole_line(piece, pieces, origin, number)


def whole_line(first: str, pieces: Iterator[str], origin: Origin, number: int) -> str:
    parts, size = [first], len(first)
    while not parts[-1].endswith("\n") and (piece := next(pieces, "")):
        parts.append(piece)
        if (size := size + len(piece)) > MAX_LINE:
            raise origin.refusal(number, f"the line is longer than {MAX_LINE >> 20} MB")
    return "".join(parts)
