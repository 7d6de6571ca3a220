"""An edit from a file, in the form that every source gives."""

from labeling.sources.entries import Entry, Outcome
from labeling.sources.files import ListedEdit
from learner.diff import Diff
from learner.edits import Record


def entry_and_diff(edit: ListedEdit) -> tuple[Entry, Diff | None]:
    diff, size, parent_size = None, edit.size, edit.parent_size
    if edit.text is not None:
        parent_text = edit.parent_text or ""
        diff = Diff.between(parent_text, edit.text)
        size, parent_size = len(edit.text.encode()), len(parent_text.encode())
    elif edit.added_text is not None:
        # Such excerpts are often whole lines, most of which did not change.
        diff = Diff.between(edit.removed_text or "", edit.added_text)
    account_age = None
    if edit.timestamp and edit.user_registration:
        account_age = max(0, int((edit.timestamp - edit.user_registration).total_seconds()))
    entry = Entry(
        rev_id=edit.rev_id,
        parent_id=edit.parent_id,
        page_id=edit.page_id,
        namespace=edit.namespace,
        title=edit.page_title or "",
        timestamp=edit.timestamp,
        editor=edit.user or "",
        logged_out=edit.user_is_anon,
        summary=edit.comment,
        minor=edit.minor,
        size=size,
        parent_size=parent_size,
        record=Record(account_age=account_age),
        outcome=Outcome(reverted_for_damage=edit.reverted),
    )
    return entry, diff
