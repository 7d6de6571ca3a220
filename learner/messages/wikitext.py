"""A message's wording, and the pages that it names. Every search takes linear time."""

import html
import re

LONGEST = 20_000  # Of a longer message, only the start and the end are read.

COMMENT = re.compile(r"<!--([^<>]*)-->")
TEMPLATE = re.compile(r"(?<!\{)\{\{([^{}|<\[#]{1,255})(?=\||\}\})")
TARGET = re.compile(r"\[\[([^\[\]|\n]{1,255})")
LINK = re.compile(r"\[\[([^\[\]|\n]*)(?:\|([^\[\]]*))?\]\]")
QUOTED_CODE = re.compile(r"<(nowiki|code|pre)>[^<]*</\1>", re.IGNORECASE)
TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
URL = re.compile(r"\[?(?:https?:)//[^\s\]|<]+", re.IGNORECASE)
ATTRIBUTE = re.compile(r'\b[a-z]{2,12}="[^"\n]*"|\b(?:style|class) ?= ?"[^"\n]*"')
MARKUP = re.compile(r"\{\{[^{}|]*|''+|==+|~~~+|^[:*#; ]+|[\[\]{}|]", re.MULTILINE)
ENTITY = re.compile(r"&#?\w{1,10};")  # `html.unescape` alone fails on a very long number.
SPACES = re.compile(r"[^\S\n]+")
TEMPLATE_PREFIX = re.compile(r"^(?:(?:safe)?subst:)?(?:template:)?")
OTHER_WIKI = re.compile(r"^:?(?:w:)?(?:en:)?")
ALIASES = {"image": "file", "wp": "wikipedia", "project": "wikipedia"}


def clipped(text: str, length: int = LONGEST) -> str:
    return text if len(text) <= length else f"{text[: length // 2 - 1]}\n{text[-length // 2 :]}"


def folded(text: str) -> str:
    return SPACES.sub(" ", text.casefold().replace("_", " ").replace("’", "'"))


def page_name(title: str) -> str:
    """One spelling for each page: `:WP:No_original research#Top` is `wikipedia:no original…`."""
    name = OTHER_WIKI.sub("", " ".join(folded(title).split())).partition("#")[0]
    namespace, colon, rest = (part.strip() for part in name.partition(":"))
    return f"{ALIASES.get(namespace, namespace)}:{rest}" if colon else namespace


def names(text: str) -> list[str]:
    """Link targets, images and templates, with those that substitution left in a comment."""
    text = QUOTED_CODE.sub(" ", clipped(text))
    found = [page_name(target) for target in TARGET.findall(text)]
    # A link to a template only mentions it.
    found = [name for name in found if not name.startswith("template:")]
    for template in TEMPLATE.findall(text):
        found.append(TEMPLATE_PREFIX.sub("template:", page_name(template), count=1))
    for comment in COMMENT.findall(text):
        _, prefix, name = folded(comment).rpartition("template:")
        found.append(page_name(prefix + name))
    return [name for name in found if name]


def wording(text: str) -> str:
    """Roughly what a reader sees, a line for each line."""
    text = LINK.sub(_label, COMMENT.sub("", clipped(text)))
    for hidden in (TAG, URL, ATTRIBUTE):
        text = hidden.sub(" ", text)
    text = MARKUP.sub("", text.replace("|", "| "))
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _label(link: re.Match[str]) -> str:
    return "" if page_name(link[1]).startswith("file:") else link[2] or link[1]
