"""Small invented dumps."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from xml.sax.saxutils import escape

from learner.edits import is_logged_out

START = datetime(2020, 1, 1, tzinfo=UTC)
HIDDEN = object()
NAMESPACES = {-1: "Spezial", 0: "", 1: "Diskussion", 2: "Benutzer", 3: "Benutzer Diskussion"}


@dataclass
class Rev:
    id: int
    text: object
    editor: object = "Ada"
    summary: object = ""
    minute: int | None = None  # By default, its id.
    parent: int | None = None  # By default, the revision listed before it.


def page(revisions, *, id=1, title="Tern", namespace=0, schema="0.11"):
    modern = schema in {"0.8", "0.10", "0.11"}
    parts = [f"<page><title>{escape(title)}</title>", f"<ns>{namespace}</ns>" * modern]
    parts.append(f"<id>{id}</id>")
    previous = 0
    for rev in revisions:
        parent = previous if rev.parent is None else rev.parent
        moment = START + timedelta(minutes=rev.id if rev.minute is None else rev.minute)
        parts += [
            f"\n<revision><id>{rev.id}</id>",
            f"<parentid>{parent}</parentid>" if parent and modern else "",
            f"<timestamp>{moment:%Y-%m-%dT%H:%M:%SZ}</timestamp>",
            _contributor(rev.editor),
            _element("comment", rev.summary) if rev.summary else "",
            _element("text", rev.text),
            "</revision>",
        ]
        previous = rev.id
    return "".join([*parts, "</page>"])


def dump(*pages, wiki="testwiki", schema="0.11"):
    names = "".join(f'<namespace key="{k}">{name}</namespace>' for k, name in NAMESPACES.items())
    dbname = f"<dbname>{wiki}</dbname>" if schema in {"0.10", "0.11"} else ""
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-{schema}/" version="{schema}" '
        f'xml:lang="en"><siteinfo>{dbname}<base>https://{wiki}.invalid/wiki/Main</base>'
        f"<namespaces>{names}</namespaces></siteinfo>{''.join(pages)}</mediawiki>"
    )


def eventful_history(count, *, first=1):
    """A page's creation, then good edits. Every fifth is vandalism, which the next reverts."""
    revisions, text = [], ""
    for rev_id in range(first, first + count):
        if rev_id % 5 == 3:
            graffiti = f"{text}LOL{'!' * (rev_id % 7 + 3)} {rev_id}"
            revisions.append(Rev(rev_id, graffiti, f"192.0.2.{rev_id % 250}"))
        elif rev_id % 5 == 4 and text:
            revisions.append(Rev(rev_id, text, "Patroller", "revert"))
        else:
            text = f"{text[-200:]}The [[tern]] nested in {rev_id}.\n"
            revisions.append(Rev(rev_id, text, f"Author {rev_id % 3}", "a fact"))
    return revisions


def listed(revisions):
    """The same revisions as rows of a file."""
    return [
        {
            "rev_id": rev.id,
            "parent_id": parent.id if parent else 0,
            "page_id": 1,
            "page_title": "Tern",
            "timestamp": (START + timedelta(minutes=rev.id)).isoformat(),
            "user": rev.editor,
            "comment": rev.summary,
            "minor": False,
            "parent_text": parent.text if parent else "",
            "text": rev.text,
            "vandalism": is_vandalism(rev.id),
        }
        for parent, rev in zip([None, *revisions], revisions, strict=False)
    ]


def is_vandalism(rev_id):
    return rev_id % 5 == 3


def _contributor(editor):
    if editor is HIDDEN:
        return _element("contributor", HIDDEN)
    tag = "ip" if is_logged_out(editor) and not editor.startswith("~") else "username"
    return f"<contributor>{_element(tag, editor)}</contributor>"


def _element(tag, value):
    return f'<{tag} deleted="deleted"/>' if value is HIDDEN else f"<{tag}>{escape(value)}</{tag}>"
