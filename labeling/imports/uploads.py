"""A file of items, sent from a page or through the API."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from labeling.errors import Refusal
from labeling.imports import requests
from labeling.models import Campaign, Change, Job, LabelSource, User
from labeling.sources.sampling import PoolRules
from labeling.support.limits import MAX_UPLOAD_BYTES

PIECE_BYTES = 1 << 20
MAX_NAME_BYTES = 255
CONTENTS = [
    ("dump", _("An XML history dump")),
    ("tasks", _("A list of edits to judge")),
    ("labels", _("Edits that people have labelled")),
    ("random_sample", _("A random sample that people have labelled")),
    ("proxy", _("Proxy labels, such as approvals")),
]


@contextmanager
def on_disk(name: str, pieces: Iterable[bytes | memoryview]) -> Iterator[Path]:
    """An upload, written out for the while in a folder that refusals do not mention."""
    with TemporaryDirectory() as folder:
        # A hundred characters can be more bytes than a file system allows.
        path = Path(folder, name.encode()[-MAX_NAME_BYTES:].decode(errors="ignore"))
        with path.open("wb") as file:
            file.writelines(pieces)
        try:
            yield path
        except Refusal as refusal:
            raise Refusal(str(refusal).replace(f"{folder}/", "")) from refusal


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File"), max_length=100)
    holds = forms.ChoiceField(label=_("It holds"), choices=CONTENTS)

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if file and (file.size or 0) > MAX_UPLOAD_BYTES:
            limit = MAX_UPLOAD_BYTES >> 20
            raise forms.ValidationError(_("At most %d MB can be uploaded. Compress it.") % limit)
        return file

    @transaction.atomic
    def start(self, campaign: Campaign, by: User, rules: PoolRules = PoolRules()) -> Job:
        """The rules are for a dump. A list is taken whole."""
        file, holds = self.cleaned_data["file"], self.cleaned_data["holds"]
        name, pieces = file.name, iter(partial(file.read, PIECE_BYTES), b"")
        Change.log(campaign, by, Change.Action.IMPORTED, file=name)
        if holds == "dump":
            return requests.upload(campaign, name, pieces, kind=Job.Kind.DUMPS, rules=rules)
        labels = {
            "random_sample": holds == "random_sample",
            "source": LabelSource.PROXY if holds == "proxy" else LabelSource.IMPORTED,
        }
        return requests.upload(campaign, name, pieces, labels=None if holds == "tasks" else labels)
