"""Build a campaign from dumps, a wiki or the practice wiki, serve it, and print a link."""

import os
import sys
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from django.core.management import CommandParser
from django.urls import reverse
from django.utils.translation import gettext as _

from labeling.campaigns.setup import create_campaign
from labeling.community import accounts
from labeling.errors import Refusal
from labeling.imports.requests import create_job
from labeling.management import arguments
from labeling.management.base import WinnowCommand, find_campaign, progress_bar
from labeling.management.processes import listen, supervise
from labeling.models import Campaign, Job, Task
from labeling.practice import WIKI_NAME as PRACTICE_WIKI
from labeling.practice.dump import write_dump
from labeling.sources.dumps import read_site
from labeling.sources.sampling import PoolRules
from labeling.sources.sites import wikimedia_host
from labeling.store import pools, wikis


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sources", nargs="*", metavar="SOURCE", help="dumps, or a wiki's URL")
        parser.add_argument("--port", type=arguments.port, default=8000)
        parser.add_argument("--no-browser", action="store_true", help="only print the link")

    def handle(self, *, sources: list[str], port: int, no_browser: bool, **options: Any) -> None:
        listener, _address = listen("127.0.0.1", port)
        is_live = len(sources) == 1 and not Path(sources[0]).exists()
        is_live = is_live and bool("://" in sources[0] or wikimedia_host(sources[0]))
        campaign = self.from_wiki(sources[0]) if is_live else self.from_dumps(sources)
        if not campaign.tasks.filter(state=Task.State.READY).exists():
            raise Refusal(
                _("There is no edit to an article here, with its text, that can be labelled.")
            )
        if campaign.current_round is None:
            self.train(campaign)

        admin, page = accounts.first_site_admin(), reverse("label", args=[campaign.pk])
        self.say(_("\nThis link signs you in as an admin, once. Ctrl-C stops Winnow."))
        self.stdout.write(accounts.issue_sign_in_link(admin, destination=page))
        self.stdout.flush()
        if not no_browser and _has_screen():
            link = accounts.issue_sign_in_link(admin, destination=page)
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        supervise(listener)

    def from_wiki(self, address: str) -> Campaign:
        """Waits for the first edits only. The worker fetches the rest while the demo runs."""
        from labeling.imports.live import last_live_import
        from labeling.imports.running import preview_job

        url, site = wikis.find_api(address)
        campaign = _campaign_on(site.wiki_name)
        wikis.set_address(campaign.wiki, url, site)
        if not campaign.jobs.active().exists() and not last_live_import(campaign):
            job = create_job(campaign, Job.Kind.WIKI, rules=PoolRules())
            self.say(preview_job(job, progress_bar))
        return campaign

    def from_dumps(self, sources: list[str]) -> Campaign:
        from labeling.imports.dumps import import_dumps

        with arguments.readable_twice(sources) as paths, TemporaryDirectory() as folder:
            if not paths:
                paths = [Path(folder, "practice-wiki.xml")]
                write_dump(paths[0])
            campaign = _campaign_on(read_site(paths[0]).wiki_name or "wiki")
            if campaign.imports.filter(sources=pools.describe_files(paths)).exists():
                self.say(_("Resuming campaign %d.") % campaign.pk)
            else:
                self.say(import_dumps(campaign, paths, progress=progress_bar).summary)
        return campaign


def _campaign_on(wiki: str) -> Campaign:
    name = _("Practice campaign") if wiki == PRACTICE_WIKI else _("Edit quality")
    found = Campaign.objects.existing().filter(wiki__name=wiki, name=name).first()
    return find_campaign(found.pk) if found else create_campaign(wiki=wiki, name=name)


def _has_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform == "darwin" or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY"]))
