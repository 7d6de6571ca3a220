"""The views, which are Wiki Labels' and two more, and the kind of item that each one shows."""

from labeling.models import Kind

REVISION, PRINTABLE = "PageAsOfRevision", "PrintablePageAsOfRevision"
WIKITEXT, HTML, STATEMENT, RAW_DATA = "ParsedWikitext", "RenderedHTML", "UnsourcedStatement", "View"

KIND_OF_VIEW: dict[str, Kind] = {
    "DiffToPrevious": Kind.EDIT,
    "MultiDiffToPrevious": Kind.SESSION,
    "Newcomer": Kind.NEWCOMER,
    "Message": Kind.MESSAGE,
    **dict.fromkeys((REVISION, PRINTABLE, WIKITEXT, HTML, STATEMENT, RAW_DATA), Kind.PAGE),
}
DIFF_VIEWS = ("DiffToPrevious", "MultiDiffToPrevious")
VIEW_OF_FORM = {"newcomer": "Newcomer", "message_tone": "Message"}


def view_for(form_name: str, asked: str | None) -> str:
    """A built-in form about newcomers or messages shows them, in place of plain diffs."""
    asked = asked or DIFF_VIEWS[0]
    return VIEW_OF_FORM.get(form_name, asked) if asked in DIFF_VIEWS else asked


def kind_of_view(view: str) -> Kind:
    """An unknown view shows raw data, as it does in Wiki Labels."""
    return KIND_OF_VIEW.get(view, Kind.PAGE)
