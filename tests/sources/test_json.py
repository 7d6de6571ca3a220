"""JSON is read through a window, whose edges must change nothing."""

import json
import tracemalloc
from collections import deque

import pytest

from labeling.errors import Refusal
from labeling.sources.files import json_stream, lines, read_rows

ROWS = [
    {"rev_id": n, "note": '🐦 "é"\\ ],' * n, "more": [-1.5e-7, True, None, {"a": []}]}
    for n in range(1, 30)
]
HEADERS, CELLS = list(ROWS[0]), [list(row.values()) for row in ROWS]


@pytest.fixture
def narrow(monkeypatch):
    def narrow(size):
        for module in lines, json_stream:
            monkeypatch.setattr(module, "PIECE_SIZE", size)

    return narrow


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "document",
    [
        ROWS,
        {"meta": {"rev_id": 5}, "headers": HEADERS, "rows": CELLS},
        {"headers": HEADERS, "rows": CELLS, "meta": {}},
        {"rows": CELLS, "headers": HEADERS},
    ],
)
def test_the_rows_are_the_same_wherever_the_window_ends(write, narrow, document, indent):
    path = write(json.dumps(document, indent=indent))
    for size in range(1, 130, 3):
        narrow(size)
        assert [row.values for row in read_rows(path)] == ROWS


@pytest.mark.parametrize("indent", [None, 1])
def test_a_fault_is_placed_in_the_file_and_not_in_the_window(write, narrow, indent):
    text = json.dumps(ROWS, indent=indent).replace('"rev_id": 20', '"rev_id": oops')
    with pytest.raises(json.JSONDecodeError) as fault:
        json.loads(text)
    place = f"line {fault.value.lineno}: .* at column {fault.value.colno}\\."
    for size in (3, 50, 1000):
        narrow(size)
        with pytest.raises(Refusal, match=place):
            list(read_rows(write(text)))


@pytest.mark.parametrize("missing", [1, 2, 3, 40])
def test_a_download_that_is_cut_short_is_refused(write, missing):
    text = json.dumps({"headers": HEADERS, "rows": CELLS})
    with pytest.raises(Refusal, match="not valid JSON"):
        list(read_rows(write(text[:-missing])))


def test_long_keys_are_not_hoarded(write):
    path = write("\n".join(json.dumps({f"{n:0500000}": 1}) for n in range(40)))
    tracemalloc.start()
    deque(read_rows(path), 0)
    held, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 3_000_000
