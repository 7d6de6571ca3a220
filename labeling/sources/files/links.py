"""The revision that a link to a diff shows."""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

from labeling.sources.sites import wikimedia_name

LINK = re.compile(r"\s*(https?://|(\[\[)?Special:)", re.IGNORECASE)
SPECIAL_PAGE = re.compile(
    r":(?:(?:Mobile)?Diff|Perma(?:nent)?Link)/(?:(\d+)(?:/|\.\.\.))?(\w+)/?(?:\]\])?$",
    re.IGNORECASE,
)


def linked_revision(link: str) -> dict[str, int | str]:
    """`rev_id`, and `wiki` where a Wikimedia host spells it out."""
    try:
        parts = urlsplit(link.strip())
    except ValueError:
        raise ValueError("is not a link to a diff") from None
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    older, newer = query.get("oldid"), query.get("diff", "prev")
    if special := SPECIAL_PAGE.search(query.get("title") or unquote(re.split("[?#]", link)[0])):
        older, newer = special.groups()
    if newer in ("next", "cur", "0", "") or query.get("direction"):
        raise ValueError("does not name the edit's own revision. Use a link with diff=prev")
    rev_id = older if newer == "prev" else newer
    if not rev_id or not re.fullmatch(r"\d{1,19}", rev_id):
        raise ValueError("is not a link to a diff")
    host = (parts.hostname or "").replace(".m.", ".")
    if wiki := wikimedia_name(host):
        return {"rev_id": int(rev_id), "wiki": wiki}
    return {"rev_id": int(rev_id)}
