import bz2
import gzip
import lzma
from functools import partial

import pytest

from labeling.errors import Refusal
from labeling.sources import dumps
from labeling.sources.dumps import read_revisions, read_site
from labeling.sources.sites import Site
from tests.builders import HIDDEN, Rev, dump, eventful_history, page
from tests.safety.packing import seven_zip

HISTORY = dump(page(eventful_history(200))).encode()


PACKERS = {
    "plain": bytes,
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "multistream bz2": lambda data: bz2.compress(data[:999]) + bz2.compress(data[999:]),
    "xz": lzma.compress,
    "lzma": partial(lzma.compress, format=lzma.FORMAT_ALONE),
    "7z": seven_zip,
}


@pytest.mark.parametrize("packing", PACKERS)
def test_compression_is_told_by_content(write, packing):
    revisions = list(read_revisions(write(PACKERS[packing](HISTORY), "no-extension")))
    assert [revision.text for revision in revisions] == [rev.text for rev in eventful_history(200)]


@pytest.mark.parametrize("packing", PACKERS)
@pytest.mark.parametrize("kept", [0.5, 0.99])
def test_a_truncated_file_is_refused(write, packing, kept):
    packed = PACKERS[packing](HISTORY)
    with pytest.raises(Refusal, match=r"cut\.xml: .*cut short or damaged"):
        list(read_revisions(write(packed[: int(len(packed) * kept)], "cut.xml")))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a MediaWiki XML dump"),
        ('{"rev_id": 1}', "not a MediaWiki XML dump"),
        (b"\x89PNG\r\n\x1a\n\x00", "not a MediaWiki XML dump"),
        ("<html><body/></html>", "XML, but not a MediaWiki dump"),
        (dump() + dump(), "more than one dump"),
        ("<book><page/></book>", "XML, but not a MediaWiki dump"),
        (dump(page([Rev(1, "a")])).replace("<revision><id>1", "<revision><id>x"), "line 2: <id>"),
        (dump(page([Rev(1, "a")])).replace("2020-01-01", "May"), "line 2: <timestamp>"),
        (dump(page([Rev(1, "a")])).replace("<text>a</text>", ""), "line 2: <text> is missing"),
    ],
)
def test_other_files_are_refused_with_their_cause(write, content, message):
    with pytest.raises(Refusal, match=message):
        list(read_revisions(write(content)))


def test_entities_are_never_expanded(write):
    secret = write("secret", "secret.txt")
    doctype = f'<!DOCTYPE mediawiki [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(Refusal, match="not a MediaWiki dump"):
        list(read_revisions(write(doctype + dump(page([Rev(1, "@")])).replace("@", "&x;"))))


def test_endless_markup_is_refused(write, monkeypatch):
    monkeypatch.setattr(dumps, "MAX_BYTES_PER_REVISION", 1 << 20)
    with pytest.raises(Refusal, match="1 MB without a revision"):
        list(read_revisions(write(gzip.compress(b"<mediawiki>" + b"<a/>" * 2_000_000))))


def test_empty_text_has_three_meanings(write):
    xml = dump(page([Rev(1, ""), Rev(2, HIDDEN), Rev(3, "stub")]))
    xml = xml.replace("<text>stub</text>", '<text id="7" bytes="90"/><sha1>abc</sha1>')
    xml = xml.replace('<text deleted="deleted"/>', '<text deleted="deleted" sha1="abc"/>')
    found = [(r.text, r.text_hidden, r.size, bool(r.checksum)) for r in read_revisions(write(xml))]
    assert found == [("", False, 0, True), (None, True, None, False), (None, False, 90, True)]


def test_only_the_main_slot_is_read(write):
    xml = dump(page([Rev(1, "main")]))
    xml = xml.replace("</revision>", "<content><text>other</text></content></revision>")
    assert [revision.text for revision in read_revisions(write(xml))] == ["main"]


def test_temporary_accounts_are_logged_out(write):
    editors = ["Ada", "192.0.2.1", "2001:DB8:0:0:0:0:0:1", "~2025-12345-67", HIDDEN]
    xml = dump(page([Rev(n, str(n), editor) for n, editor in enumerate(editors, 1)]))
    assert [r.logged_out for r in read_revisions(write(xml))] == [False, True, True, True, False]


def test_old_schemas_tell_the_namespace_by_title(write):
    titles = ["Benutzer Diskussion:Ada", "Star Wars: Episode I"]
    pages = [page([Rev(n, "a")], id=n, title=t, schema="0.3") for n, t in enumerate(titles, 1)]
    assert [r.page.namespace for r in read_revisions(write(dump(*pages, schema="0.3")))] == [3, 0]


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("en.wikipedia.org", "enwiki"),
        ("zh-min-nan.wiktionary.org", "zh_min_nanwiktionary"),
        ("fi.wikibooks.org", "fiwikibooks"),
        ("wiki.example.org", "wiki.example.org"),
    ],
)
def test_a_wiki_is_named_after_its_host(host, name):
    assert Site(dbname="", host=host, language="", namespaces={}).wiki_name == name


@pytest.mark.parametrize(
    ("name", "wiki", "count"),
    [
        ("Rocket-0-999.xml.7z", "enwiki", 999),
        ("Rocket-0-999.xml.bz2", "enwiki", 999),
        ("enwiki-20180220-stub-meta-history.head.xml.gz", "enwiki", 17_624),
        ("chwiki-latest-pages-meta-history.xml.xz", "chwiki", 13_598),
    ],
)
def test_real_dumps(corpus, name, wiki, count):
    path = corpus / "dumps" / name
    assert (read_site(path).wiki_name, sum(1 for _ in read_revisions(path))) == (wiki, count)
