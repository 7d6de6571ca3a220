"""Wikitext as plain blocks to read, without anyone's name. Nothing here is HTML."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from labeling.kinds.masking import LOGGED_OUT, MASK, MASKS, SIGNATURE_WORDS, Masker
from labeling.sources.signatures import STAMP, Signatures

# Marks that survive masking. Like the mask, they are kept out of real text.
HEADING, BULLET, TEMPLATE = "\x01", "\x02", "\x03"
CONTROLS = re.compile("[\x00-\x03]")
MAX_OPEN = 30  # The parser tries every reading of markup that is never closed.
MAX_BRACKETS = 2000
BRACKET = re.compile(r"[][{}]|</|<!--|-->|<(?![Bb][Rr]|[Hh][Rr])(?=[A-Za-z])")
CLOSERS = {"]", "}", "</", "-->"}
LIST_MARKS = re.compile(r"^[:;*#]+", re.MULTILINE)
PROSE_WORDS = 8  # A template's argument of this length is something said.
BLOCK_TAGS = {"br", "div", "p", "hr", "table", "tr", "td", "th", "dd", "dt", "blockquote", "center"}
INLINE_TAGS = {
    *("b", "i", "u", "s", "em", "strong", "big", "small", "span", "font", "sub", "sup", "tt"),
    *("code", "pre", "nowiki", "ul", "ol", "del", "ins", "kbd", "abbr", "noinclude", "bdi"),
}
SIGNATURE = re.compile(rf"(?:[-–—~]{{1,2}} ?)?{MASK}[\W_]{{0,40}}(?:{STAMP.pattern})")
SWITCH = re.compile(r"__[A-Z]+__")


class Run(NamedTuple):
    text: str
    is_template: bool


class Block(NamedTuple):
    kind: str  # "heading", "item" or "paragraph".
    runs: list[Run]


def blocks(wikitext: str, namespaces: Mapping[str, str], names: list[str]) -> list[Block]:
    wikitext = CONTROLS.sub("", wikitext)
    links = Signatures(namespaces).link.finditer(wikitext)
    linked = [link[1] for link in links if "/" not in link[0]]  # Special:Log/block names no one.
    masker = Masker(namespaces, author="", mentioned=[*names, *linked])
    text = _Reader(masker, namespaces).read(wikitext)
    text = SIGNATURE.sub(f"— {MASK}", LOGGED_OUT.sub(MASK, masker.text(text)))
    return [block for line in MASKS.sub(MASK, text).split("\n") if (block := _block(line))]


def _block(line: str) -> Block | None:
    line = " ".join(line.split())
    kind = {HEADING: "heading", BULLET: "item"}.get(line[:1], "paragraph")
    pieces = line.replace(HEADING, "").replace(BULLET, "").strip().split(TEMPLATE)
    runs = [Run(piece, at % 2 == 1) for at, piece in enumerate(pieces) if piece]
    return Block(kind, runs) if runs else None


def _is_tangled(wikitext: str) -> bool:
    brackets, depth = BRACKET.findall(wikitext), 0
    for bracket in brackets:
        depth = max(0, depth - 1) if bracket in CLOSERS else depth + 1
        if depth > MAX_OPEN:
            return True
    return max(len(brackets), sum(map(len, LIST_MARKS.findall(wikitext)))) > MAX_BRACKETS


class _Reader:
    def __init__(self, masker: Masker, namespaces: Mapping[str, str]) -> None:
        self.masker = masker
        local = filter(None, map(namespaces.get, ("6", "14")))
        self.unseen = {name.casefold() for name in ("File", "Image", "Category", *local)}

    def read(self, wikitext: str) -> str:
        if _is_tangled(wikitext):
            return wikitext
        return self._all(mwparserfromhell.parse(wikitext, skip_style_tags=True))

    def _all(self, code: Wikicode | None) -> str:
        return "".join(map(self._node, code.nodes)) if code else ""

    def _node(self, node: nodes.Node) -> str:
        match node:
            case nodes.Text():
                return SWITCH.sub("", re.sub("''+", "", node.value))
            case nodes.Heading():
                return f"\n{HEADING}{self._all(node.title)}\n"
            case nodes.Wikilink():
                return self._link(node)
            case nodes.ExternalLink():
                return self._all(node.title) or str(node.url)
            case nodes.Template():
                return self._template(node)
            case nodes.Tag():
                return self._tag(node)
            case nodes.HTMLEntity():
                return CONTROLS.sub("", node.normalize()).encode(errors="replace").decode()
        return "" if isinstance(node, nodes.Comment) else str(node)

    def _link(self, link: nodes.Wikilink) -> str:
        target, label = str(link.title).strip(), self._all(link.text)
        if self.masker.names_someone(target):
            words = len(label.split())  # "your contributions" is no one's signature.
            return label if words > SIGNATURE_WORDS or (words > 1 and label.islower()) else MASK
        prefix, colon, _rest = target.partition(":")
        return "" if colon and prefix.casefold() in self.unseen else label or target.lstrip(":")

    def _template(self, template: nodes.Template) -> str:
        if self.masker.links.fullmatch(str(template)):
            return MASK
        name = self.masker.title(" ".join(template.name.strip_code().split()))
        values = (self._all(each.value) for each in template.params)
        said = (f"\n{value}\n" for value in values if len(value.split()) >= PROSE_WORDS)
        return f"{TEMPLATE}{name}{TEMPLATE}{''.join(said)}"

    def _tag(self, tag: nodes.Tag) -> str:
        name = str(tag.tag).lower()
        if name == "li":
            return f"\n{BULLET}{self._all(tag.contents)}"
        if name in BLOCK_TAGS:
            return f"\n{self._all(tag.contents)}\n"
        return self._all(tag.contents) if name in INLINE_TAGS else str(tag)
