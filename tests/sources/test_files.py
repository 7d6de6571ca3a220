import gzip
import json
import math
from datetime import UTC, datetime

import openpyxl
import pytest

from labeling.errors import Refusal
from labeling.sources.files import (
    Row,
    formats,
    is_feature_table,
    lines,
    packages,
    read_edits,
    read_feature_table,
    read_rows,
)
from labeling.sources.files.rows import Origin

MOMENT = datetime(2024, 3, 25, 14, 30, tzinfo=UTC)
OBJECTS = [
    {"rev_id": 11, "user": "Zoë B", "score": 0.5, "damaging": True},
    {"rev_id": 12, "user": "10.0.0.1", "score": 1234.5, "damaging": None},
]
CSV = "rev_id,user,score,damaging\n11,Zoë B,0.5,true\n12,10.0.0.1,1234.5,\n"
QUARRY = {
    "meta": {"run_id": 1},
    "headers": ["rev_id", "actor_name", "score", "damaging"],
    "rows": [[11, "Zoë_B", 0.5, 1], [12, "10.0.0.1", 1234.5, None]],
}
SAME_EDITS = {
    "csv": CSV,
    "tsv": CSV.replace(",", "\t"),
    "windows": "\ufeff" + CSV.replace("\n", "\r\n"),
    "old mac": CSV.replace("\n", "\r"),
    "padded": CSV.replace(",", ", "),
    "titled": "My edits, March\nUser ID,7\n\n" + CSV + ",,,\n",
    "joined": CSV.replace("\n12", "\nrev_id,user,score,damaging\n12"),
    "german": "sep=;\nRev ID ;USER;Score;Damaging\n11;Zoë B;0,5;1\n12;10.0.0.1;1.234,5;NULL\n",
    "gzip": gzip.compress(CSV.encode()),
    "json lines": "\n\n".join(map(json.dumps, OBJECTS)),
    "json array": json.dumps(OBJECTS),
    "indented json": json.dumps(OBJECTS, indent=2),
    "quarry": json.dumps(QUARRY),
    "indented quarry": json.dumps(QUARRY, indent=2),
}


@pytest.fixture
def file(tmp_path):
    def save(content):
        path = tmp_path / "items"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(*sheets):
        book = openpyxl.Workbook(write_only=True)
        for rows in sheets:
            sheet = book.create_sheet()
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "items")
        return tmp_path / "items"

    return save


def cast(getter, value):
    return getattr(Row(Origin("items"), 7, {"Key": value}), getter)("key")


@pytest.mark.parametrize("content", SAME_EDITS.values(), ids=SAME_EDITS)
def test_every_format_gives_the_same_edits(file, content):
    edits = read_edits(file(content))
    assert [
        (e.rev_id, e.user, e.user_is_anon, e.row.number("score"), e.row.boolean("damaging"))
        for e in edits
    ] == [
        (11, "Zoë B", False, 0.5, True),
        (12, "10.0.0.1", True, 1234.5, None),
    ]


def test_a_workbook_is_read_past_its_notes_and_title(workbook):
    moment = MOMENT.replace(tzinfo=None)
    table = [["Edits"], [], ["rev_id", "rev_timestamp", "seen"], [11.0, moment, moment]]
    (edit,) = read_edits(workbook([["Some notes"]], table))
    assert (edit.row.line, edit.rev_id, edit.timestamp) == (4, 11, MOMENT)
    assert edit.extra == dict.fromkeys(["seen", "timestamp"], "2024-03-25 14:30:00")


def test_a_text_that_a_spreadsheet_cut_off_is_refused(workbook):
    with pytest.raises(Refusal, match="line 2: a text was cut off"):
        list(read_rows(workbook([["rev_id", "added_text"], [1, "a" * 40_000]])))


def test_two_sheets_of_items_are_refused(workbook):
    with pytest.raises(Refusal, match="several sheets"):
        list(read_rows(workbook([["rev_id"], [1]], [["rev_id"], [2]])))


@pytest.mark.parametrize(
    ("line", "wiki"),
    [
        ("1234", None),
        ("1,234", None),
        ("[1234]", None),
        ("[[Special:Diff/1234]]", None),
        ("https://de.wikipedia.org/w/index.php?title=A,_B&diff=1234&oldid=9", "dewiki"),
        ("https://de.wikipedia.org/w/index.php?diff=1234&title=A,_B", "dewiki"),
        ("https://en.m.wikipedia.org/wiki/Special:MobileDiff/9...1234", "enwiki"),
        ("https://wiki.example/index.php?diff=prev&oldid=1234#top", None),
    ],
)
def test_plain_lists(file, line, wiki):
    (edit,) = read_edits(file(line))
    assert (edit.rev_id, edit.wiki, edit.extra) == (1234, wiki, {})


@pytest.mark.parametrize("first", ["1", "https://wiki.example/?diff=1&oldid=9"])
def test_a_headerless_table_numbers_its_columns(file, first):
    (edit,) = read_edits(file(f"{first},True\n"))
    assert (edit.rev_id, edit.row.boolean("column_2")) == (1, True)


def test_unknown_keys_are_kept_and_the_pickle_is_not(file):
    line = '{"Rev_ID": 1, "My Key": {"a": [NaN, 1e999]}, "cache": "x", "reverted_for_damage": 1}'
    (edit,) = read_edits(file(line))
    assert (edit.extra, edit.reverted) == ({"My Key": {"a": [None, None]}}, True)
    assert list(edit.row.values) == ["rev_id", "My Key", "reverted_for_damage"]


def test_texts_come_in_pairs(file):
    table = 'rev_id,parent_id,text,added_text\n1,0," a\nb",\n2,1,,NULL\n'
    assert [
        (e.row.line, e.parent_text, e.text, e.removed_text, e.added_text)
        for e in read_edits(file(table))
    ] == [(2, "", " a\nb", None, None), (4, None, None, "", "NULL")]


def test_a_row_holds_two_of_the_largest_pages(file):
    page = "é" * 2**20
    as_json = json.dumps({"rev_id": 1, "parent_text": page, "text": page})
    for content in as_json, f"rev_id,parent_text,text\n1,{page},{page}":
        assert [edit.text for edit in read_edits(file(content))] == [page]


@pytest.mark.parametrize(
    ("getter", "expected", "spellings"),
    [
        ("boolean", True, [True, 1, 1.0, "1.0", " YES "]),
        ("boolean", False, [False, 0, "No", "FALSE"]),
        ("boolean", None, [None, "", "NULL", "Unsure"]),
        ("integer", 1234, [1234.0, "1234.0", "1,234", "1 234", "1.234E+03"]),
        ("number", -1234.5, ["-1234,5", "−1,234.5", "-1.234,5", "-1\u00a0234,5"]),
        ("text", "", [""]),
        ("time", MOMENT, ["2024-03-25T20:00+05:30", 20240325143000, "1711377000", 1711377000000]),
        ("time", MOMENT, [45376.6041667, "14:30, 25 March 2024 (UTC)", "3/25/2024 2:30 PM"]),
        ("time", MOMENT, ["Mon, 25 Mar 2024 14:30:00 GMT", "25.03.2024 16:30 UTC+2"]),
        ("time", datetime(2024, 2, 1, tzinfo=UTC), ["2024/02/01", "01.02.2024", "1 Feb 2024"]),
    ],
)
def test_spellings(getter, expected, spellings):
    assert [cast(getter, spelling) for spelling in spellings] == [expected] * len(spellings)


@pytest.mark.parametrize(
    ("getter", "value", "cause"),
    [
        ("boolean", 2, "not true or false"),
        ("integer", True, "not a number"),
        ("integer", "1.5", "not a whole number"),
        ("integer", 2**63, "too large"),
        ("integer", "6.49843E+08", "lost its last digits"),
        ("number", "1e999", "too large"),
        ("text", [], "not text"),
        ("time", "01/02/2024", "ambiguous"),
        ("time", "March 2024", "part of a date"),
        ("time", "25 March 2024 14:30 EST", "time zone"),
        ("time", "2.02403E+13", "not a time"),
        ("time", 12, "not a time"),
    ],
)
def test_values_that_are_refused(getter, value, cause):
    with pytest.raises(Refusal, match=f"^items, line 7: key is .*{cause}"):
        cast(getter, value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no rows"),
        ("rev_id\n", "no rows"),
        ("1\n0\n", "line 2: rev_id is '0'"),
        ("1\nabc\n3\n", "line 2: rev_id is 'abc'"),
        ("page,size\nA,1\n", "line 2: there is no rev_id among"),
        ("rev_id,a,a\n1,2,3\n", "line 1: 2 columns are named a"),
        ("rev_id,a\n1,2,3\n", "line 2: the row has 3 values"),
        ('rev_id,a\n1,"open\n2,b\n', "line 2: a quoted value"),
        ("rev_id;size\n1;1.000\n", "line 2: .* thousands or a decimal"),
        ("https://wiki.example/?diff=next&oldid=1", "line 1: .*diff=prev"),
        ("https://wiki.example/?diff=&oldid=1", "line 1: .*diff=prev"),
        ("rev_id,user\n1,a\n2,Zoë\n".encode("cp1252"), "line 3: this is not UTF-8"),
        ("rev_id\n1\n".encode("utf-16"), "line 1: this is not UTF-8"),
        ("rev_id,a\n1,\0\n", "line 2: there is a NUL"),
        ('{"rev_id": 1, "a": "\\u0000"}', "line 1: there is a NUL"),
        ('{"rev_id": 1, "a": "\\ud83d"}', "line 1: .*lone surrogate"),
        ('{"rev_id": 1}\n{"rev_id": NULL}', "line 2: this is not valid JSON"),
        ('[\n{"rev_id": 1},\n{"rev_id": -1}]', "line 3, item 2: rev_id is -1"),
        ('[{"rev_id": 1}', "line 1: this is not valid JSON"),
        ('{"rev_id": 1, "text": "a"}', "text needs a parent_text"),
        ('{"rev_id": 1, "parent_text": "a"}', "no text"),
        ('{"a": ' + "[" * 65 + "]" * 65 + "}", "nested more than 64"),
        pytest.param("[" * 100_000, "nested more than 64", id="deep"),
        (b"PK\x03\x04 cut short", "not an xlsx workbook"),
        ("<mediawiki>", "XML"),
    ],
)
def test_files_that_are_refused(file, content, message):
    with pytest.raises(Refusal, match=message):
        list(read_edits(file(content)))


def test_size_limits(file, workbook, monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE", 10)
    monkeypatch.setattr(formats, "MAX_JSON_DOCUMENT", 10)
    monkeypatch.setattr(packages, "MAX_UNPACKED_WORKBOOK", 10)
    with pytest.raises(Refusal, match="line 1: the line is longer"):
        next(read_rows(file("a" * 5_000_000)))
    with pytest.raises(Refusal, match="Use JSON Lines"):
        next(read_rows(file(json.dumps(OBJECTS, indent=1))))
    with pytest.raises(Refusal, match="unpacks to more"):
        next(read_rows(workbook([["rev_id"], [1]])))


@pytest.mark.parametrize(
    "content",
    [
        ",id,a,Bad,b,note\n0,x,1.5,1,,\n1,7,True,,2,seen\n",
        '{"id": "x", "a": 1.5, "bad": true}\n{"id": 7, "b": 2, "a": true, "note": "seen"}',
    ],
)
def test_feature_tables(file, content):
    assert is_feature_table(file(content))
    table = read_feature_table(file(content), label="bad")
    assert (table.names, table.ids, table.labels) == (["a", "b"], ["x", "7"], [True, None])
    assert table.ignored == ["note"]
    assert table.values == [[1.5, pytest.approx(math.nan, nan_ok=True)], [1, 2]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,a\n1,2\n", "there is no bad"),
        ("id,bad\n1,0\n", "no columns of numbers"),
        ("id,a,bad\n1,big,0\n2,3,0\n", "line 2: a is 'big'"),
        ("id,a,bad\n1,2,1\nTotal,2,1\n", "line 3: this is a row of totals"),
    ],
)
def test_feature_tables_that_are_refused(file, content, message):
    with pytest.raises(Refusal, match=message):
        read_feature_table(file(content), label="bad")
