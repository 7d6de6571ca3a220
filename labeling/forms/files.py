"""Finding a form by its name or its file."""

from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.built_in import built_in_form, built_in_names
from labeling.forms.notation import check_size
from labeling.wikilabels.form_messages import Messages
from labeling.wikilabels.form_repairs import Repairs
from labeling.wikilabels.forms import MAX_REPLY_BYTES, ReadForm, read_form

# Where a built-in form differs from its namesake in Wiki Labels, whose labels it must read.
BUILT_IN_REPAIRS = {
    "draft_notability": Repairs(
        inverted=["is-notable"],
        revalued={
            "choose-guideline": {
                guideline: guideline == "person"
                for guideline in ("person", "event", "film", "book", "music", "org", "web", "other")
            }
        },
        renamed={"notes": ""},
    )
}


def load_form(name_or_path: str) -> tuple[str, ReadForm]:
    """With its name, which is the file's."""
    if questionnaire := built_in_form(name_or_path):
        repairs = BUILT_IN_REPAIRS.get(name_or_path, Repairs())
        return name_or_path, ReadForm(questionnaire, repairs.notes, repairs)
    path = Path(name_or_path)
    if not path.exists():
        raise Refusal(
            _("“%(form)s” is neither a file nor a built-in form (%(built_in)s).")
            % {"form": path, "built_in": ", ".join(built_in_names())}
        )
    with path.open("rb") as file:
        text = file.read(MAX_REPLY_BYTES + 1)
    return path.stem, read_form(text, _messages_in(path.parent / "i18n" / path.stem))


def _messages_in(folder: Path) -> Messages:
    paths = sorted(folder.glob("*.json"))
    check_size(sum(path.stat().st_size for path in paths), MAX_REPLY_BYTES)
    return read_messages({path: path.read_bytes() for path in paths})


def read_messages(files: Mapping[PurePath, bytes]) -> Messages:
    """Wiki Labels' message files, each named for its language."""
    messages = {}
    for path, body in files.items():
        try:
            messages[path.stem] = msgspec.json.decode(body.decode("utf-8-sig"), type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(_("This is not a valid form: %s") % f"{path}: {error}") from error
    return messages
