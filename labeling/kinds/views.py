"""Wiki Labels' views, and the kind of item that each one shows."""

from labeling.models import Kind

REVISION, PRINTABLE = "PageAsOfRevision", "PrintablePageAsOfRevision"
WIKITEXT, HTML, STATEMENT, RAW_DATA = "ParsedWikitext", "RenderedHTML", "UnsourcedStatement", "View"

KIND_OF_VIEW: dict[str, Kind] = {
    "DiffToPrevious": Kind.EDIT,
    "MultiDiffToPrevious": Kind.SESSION,
    **dict.fromkeys((REVISION, PRINTABLE, WIKITEXT, HTML, STATEMENT, RAW_DATA), Kind.PAGE),
}


def kind_of_view(view: str) -> Kind:
    """An unknown view shows raw data, as it does in Wiki Labels."""
    return KIND_OF_VIEW.get(view, Kind.PAGE)
