"""MediaWiki's XML history dumps, schemas 0.3 to 0.11, read as a stream."""

from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from functools import lru_cache
from hashlib import sha1
from pathlib import Path
from urllib.parse import urlsplit

from lxml import etree

from labeling.errors import Refusal
from labeling.sources.archives import read_chunks
from labeling.sources.files.limits import MAX_XML_TAGS
from labeling.sources.files.values import MAX_INTEGER, MAX_SMALL_INTEGER
from labeling.sources.revisions import Page, Revision
from labeling.sources.sites import Site
from labeling.support.progress import Advance, Progress, Stage
from learner.edits import is_logged_out

Element = etree._Element

XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
FIRST_SCHEMA_WITH_PARENTS = (0, 7)
# MediaWiki itself stores at most 2 MB of text in a revision.
MAX_BYTES_PER_REVISION = 32 << 20


def read_site(path: Path) -> Site:
    with closing(read_elements(path, lambda _: None)) as elements:
        return _site(next(elements))


def read_revisions(
    path: Path, advance: Advance = lambda _: None
) -> Generator[Revision, None, None]:
    with closing(read_elements(path, advance)) as elements:
        first = next(elements)
        site, names_parents = _site(first), _schema(first) >= FIRST_SCHEMA_WITH_PARENTS
        page_element = page = None
        for element in elements:
            try:
                parent = element.getparent()
                if _name(element) == "revision" and parent is not None:
                    if parent is not page_element or page is None:
                        page_element, page = parent, _page(parent, site)
                    yield _revision(element, page, names_parents)
            except (KeyError, ValueError) as error:
                problem = f"<{error.args[0]}> is missing" if isinstance(error, KeyError) else error
                raise Refusal(f"{path}, line {element.sourceline}: {problem}.") from error
            discard(element)


def read_all(
    paths: Sequence[Path], progress: Progress, stage: Stage
) -> Generator[Revision, None, None]:
    with progress(stage, sum(path.stat().st_size for path in paths)) as advance:
        for path in paths:
            yield from read_revisions(path, advance)


def in_history_order(paths: Sequence[Path]) -> list[Path]:
    """With a split page's files in order, the age of its text is known across their seams."""

    def first_revision(path: Path) -> tuple[int, int]:
        with closing(read_revisions(path)) as revisions:
            return next(((each.page.id, each.timestamp) for each in revisions), (0, 0))

    return sorted(dict.fromkeys(paths), key=first_revision)


def read_elements(path: Path, advance: Advance) -> Generator[Element, None, None]:
    """The `<siteinfo>` (or the bare root, without one), then each revision and page as it ends."""
    parser = etree.XMLPullParser(
        events=("end",),
        tag=("{*}siteinfo", "{*}revision", "{*}page"),
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
    )
    started, unanswered, tags = False, 0, 0
    try:
        with closing(read_chunks(path, advance)) as chunks:
            for chunk in chunks:
                parser.feed(chunk)
                unanswered += len(chunk)
                for _, element in parser.read_events():
                    if not started:
                        _check_root(path, element.getroottree())
                        if _name(element) != "siteinfo":
                            yield element.getroottree().getroot()
                    started, unanswered, tags = True, 0, 0
                    yield element
                if unanswered > MAX_BYTES_PER_REVISION:
                    raise Refusal(f"{path}: {MAX_BYTES_PER_REVISION >> 20} MB without a revision.")
                if unanswered and (tags := tags + chunk.count(b"<")) > MAX_XML_TAGS:
                    raise Refusal(f"{path}: {MAX_XML_TAGS:,} tags without a revision.")
        root = parser.close()
    except etree.XMLSyntaxError as error:
        problem = "the XML is cut short or damaged" if started else "not a MediaWiki XML dump"
        if error.code == etree.ErrorTypes.ERR_DOCUMENT_END:
            problem = "it holds more than one dump, and each must be a file of its own"
        raise Refusal(f"{path}: {problem} ({error.msg}).") from error
    if not started:
        _check_root(path, root.getroottree())
        yield root


def _check_root(path: Path, tree: etree._ElementTree) -> None:
    if _name(tree.getroot()) != "mediawiki" or tree.docinfo.doctype:
        raise Refusal(f"{path}: this is XML, but not a MediaWiki dump.")


def discard(element: Element) -> None:
    """Drop all that came before. The parser may still be adding to this one's tail."""
    element.clear(keep_tail=True)
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent


def _schema(element: Element) -> tuple[int, ...]:
    version = element.getroottree().getroot().get("version", "0.11")
    return tuple(int(part) for part in version.split(".") if _is_small(part))


def _site(siteinfo: Element) -> Site:
    return Site(
        dbname=siteinfo.findtext("{*}dbname", ""),
        host=_host(siteinfo.findtext("{*}base", "")),
        language=siteinfo.getroottree().getroot().get(XML_LANGUAGE, ""),
        namespaces={
            int(key): namespace.text or ""
            for namespace in siteinfo.iterfind("{*}namespaces/{*}namespace")
            if _is_small((key := namespace.get("key", "")).removeprefix("-"))
        },
    )


def _host(address: str) -> str:
    with suppress(ValueError):
        return urlsplit(address).hostname or ""
    return ""


def _is_small(digits: str) -> bool:
    return digits.isdecimal() and len(digits) < len(str(MAX_SMALL_INTEGER))


def _page(element: Element, site: Site) -> Page:
    parts = _children(element)
    title = parts["title"].text or ""
    if "ns" in parts:
        namespace = _number(parts["ns"], MAX_SMALL_INTEGER)
    else:
        prefixes = (key for key, name in site.namespaces.items() if title.startswith(f"{name}:"))
        namespace = next(prefixes, 0)
    return Page(_number(parts["id"]), title, namespace)


def _revision(element: Element, page: Page, names_parents: bool) -> Revision:
    parts = _children(element)
    author = _children(parts["contributor"])
    name = author.get("username", author.get("ip"))
    editor = None if name is None else name.text or ""
    comment = parts.get("comment")
    content, size, checksum = _content(parts["text"], parts.get("sha1"))
    no_parent = 0 if names_parents else None
    return Revision(
        id=_number(parts["id"]),
        page=page,
        parent_id=_number(parts["parentid"]) if "parentid" in parts else no_parent,
        timestamp=_time(parts["timestamp"]),
        editor=editor,
        logged_out="ip" in author or is_logged_out(editor or ""),
        summary="" if comment is None else None if _hidden(comment) else comment.text or "",
        minor="minor" in parts,
        content=content,
        text_hidden=_hidden(parts["text"]),
        size=size,
        checksum=checksum,
        has_text=content is not None,
    )


def _content(
    element: Element, stated_hash: Element | None
) -> tuple[bytes | None, int | None, bytes | None]:
    """Text, size and checksum. An empty `<text>` is a blanked page, hidden text or a stub."""
    if _hidden(element):
        return None, None, None
    # As bytes, which the parser has already: most texts are only hashed, and never decoded.
    content = etree.tostring(element, method="text", encoding="utf-8", with_tail=False)
    base36 = None if stated_hash is None else stated_hash.text
    checksum = (int(base36, 36) % 2**160).to_bytes(20) if base36 else None
    stated_size = element.get("bytes", "")
    if not content and stated_size != "0" and (stated_size or element.get("id")):
        return None, int(stated_size) if _is_small(stated_size) else None, checksum
    return content, len(content), checksum or sha1(content, usedforsecurity=False).digest()


def _number(element: Element, largest: int = MAX_INTEGER) -> int:
    text = (element.text or "").strip()
    if not text.removeprefix("-").isdecimal() or abs(int(text)) > largest:
        raise ValueError(f"<{_name(element)}> holds {text[:40]!r}, not a number")
    return int(text)


def _time(element: Element) -> int:
    """Seconds since 1970. Dumps are in UTC, with or without the final Z."""
    text = (element.text or "").strip()
    try:
        return int(datetime.fromisoformat(f"{text.removesuffix('Z')}Z").timestamp())
    except ValueError:
        raise ValueError(f"<timestamp> holds {text[:40]!r}, not a time") from None


def _hidden(element: Element) -> bool:
    return element.get("deleted") is not None


def _children(element: Element) -> dict[str, Element]:
    return {_local_name(str(child.tag)): child for child in element}


def _name(element: Element) -> str:
    return _local_name(str(element.tag))


@lru_cache
def _local_name(tag: str) -> str:
    """Without the XML namespace, which changes with the schema."""
    return tag.rpartition("}")[2]
