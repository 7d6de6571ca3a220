"""Take over a Wiki Labels campaign from its ?tasks document, and print it as one line of JSON."""

import json
from contextlib import closing
from typing import Any

from django.core.management import CommandParser
from django.db import transaction
from django.utils.translation import gettext as _

from labeling.campaigns.setup import wiki_named
from labeling.errors import Refusal
from labeling.forms.built_in import built_in_names
from labeling.forms.files import load_form
from labeling.management import arguments
from labeling.management.base import WinnowCommand, progress_bar
from labeling.management.importing import reminder_to_fetch
from labeling.sources.archives import read_chunks
from labeling.store import wikis
from labeling.wikilabels import downloads
from labeling.wikilabels.documents import Document, read_document
from labeling.wikilabels.forms import ReadForm, read_form
from labeling.wikilabels.importing import Takeover, import_campaign

MAX_LISTED = 20


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", metavar="FILE_OR_URL")
        parser.add_argument("--form", help="the form's file, or the name of a built-in one")
        parser.add_argument(
            "--random-sample",
            action="store_true",
            help="the tasks were drawn uniformly, so a fifth is held back to measure the model",
        )
        parser.add_argument("--api", default="", metavar="URL", help="the wiki's address")
        parser.add_argument(
            "--publish", action="store_true", help="let anyone join it, and read its labels"
        )

    def handle(
        self, *, source: str, random_sample: bool, publish: bool, api: str, **options: Any
    ) -> None:
        document = _read(source)
        given = options["form"]
        form = load_form(given)[1] if given else self.find_form(document.campaign.form, source)
        found = wikis.find_api(api) if api else None
        with transaction.atomic():
            if found:
                wikis.set_address(wiki_named(document.campaign.wiki), *found)
            takeover = import_campaign(
                document, form, progress_bar, random_sample=random_sample, publish=publish
            )
        self.report(takeover)

    def find_form(self, name: str, source: str) -> ReadForm:
        """The name comes from the document, so it is never taken for a path."""
        if downloads.is_url(source):
            try:
                return read_form(downloads.download_form(source, name))
            except Refusal as refusal:
                self.say(str(refusal))
        if name not in built_in_names():
            raise Refusal(_("The form “%s” is not built in. Give its file with --form.") % name)
        self.say(_("Using the built-in form “%s”.") % name)
        return load_form(name)[1]

    def report(self, takeover: Takeover) -> None:
        campaign, withdrawn = takeover.campaign, takeover.withdrawn
        if withdrawn:
            self.say(_("Kept, but withdrawn from labeling: %s.") % f"{len(withdrawn):,}")
        for message in (*withdrawn[:MAX_LISTED], *takeover.notes):
            self.say(message)
        for name, count in takeover.unread.items():
            self.say(
                _("Answers to “%(name)s” that the form lacks, and that count as unsure: %(count)s.")
                % {"name": name, "count": f"{count:,}"}
            )
        if reminder := reminder_to_fetch(campaign):
            self.say(reminder)
        if not campaign.is_published:
            self.say(_("The campaign is private. To publish it, import again with --publish."))
        row = {
            "id": campaign.pk,
            "wiki": campaign.wiki.name,
            "name": campaign.name,
            "status": campaign.status,
            "published": campaign.is_published,
            "tasks_added": takeover.tasks_added,
            "labels_added": takeover.labels_added,
            "tasks_withdrawn": len(withdrawn),
        }
        self.stdout.write(json.dumps(row))


def _read(source: str) -> Document:
    if downloads.is_url(source):
        return downloads.download_document(source)
    with arguments.readable_twice([source]) as [path], closing(read_chunks(path)) as chunks:
        return read_document(path.name, chunks)
