"""Wiki Labels' views, and the kind of item that each one shows."""

from labeling.models import Kind

RAW_DATA = "View"
KIND_OF_VIEW: dict[str, Kind] = {
    "DiffToPrevious": Kind.EDIT,
    "MultiDiffToPrevious": Kind.SESSION,
    "PageAsOfRevision": Kind.PAGE,
    "PrintablePageAsOfRevision": Kind.PAGE,
    "ParsedWikitext": Kind.PAGE,
    "RenderedHTML": Kind.PAGE,
    "UnsourcedStatement": Kind.PAGE,
    RAW_DATA: Kind.PAGE,
}


def kind_of_view(view: str) -> Kind:
    """An unknown view shows raw data, as it does in Wiki Labels."""
    return KIND_OF_VIEW.get(view, KIND_OF_VIEW[RAW_DATA])
