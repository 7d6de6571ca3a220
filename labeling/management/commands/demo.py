"""Build a campaign from dumps or the practice wiki, serve it, and print a sign-in link."""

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

from labeling import accounts, pools
from labeling.campaigns import count_pool, create_campaign
from labeling.errors import Refusal
from labeling.management import arguments
from labeling.management.base import WinnowCommand, progress_bar
from labeling.management.processes import listen, supervise
from labeling.management.reports import describe_import, describe_round
from labeling.models import Campaign, User
from labeling.practice import WIKI_NAME as PRACTICE_WIKI
from labeling.practice.dump import write_dump
from labeling.rounds import run_round_now
from labeling.sources.dumps import read_site


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sources", nargs="*", metavar="SOURCE", help="XML history dumps")
        parser.add_argument("--port", type=arguments.port, default=8000)
        parser.add_argument("--no-browser", action="store_true", help="only print the link")

    def handle(self, *, sources: list[str], port: int, no_browser: bool, **options: Any) -> None:
        listener, _address = listen("127.0.0.1", port)
        with arguments.readable_twice(sources) as paths, TemporaryDirectory() as folder:
            if not paths:
                paths = [Path(folder, "practice-wiki.xml")]
                write_dump(paths[0])
            campaign = self.build(paths)

        admins = User.objects.filter(is_site_admin=True, is_active=True).order_by("pk")
        admin = admins.first() or accounts.create_site_admin("Site admin")
        page = reverse("label", args=[campaign.pk])
        self.say(_("\nThis link signs you in as an admin, once. Ctrl-C stops Winnow."))
        self.stdout.write(accounts.issue_sign_in_link(admin, destination=page))
        self.stdout.flush()
        if not no_browser and _has_screen():
            link = accounts.issue_sign_in_link(admin, destination=page)
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        supervise(listener)

    def build(self, paths: list[Path]) -> Campaign:
        wiki = read_site(paths[0]).wiki_name or "wiki"
        name = _("Practice campaign") if wiki == PRACTICE_WIKI else _("Edit quality")
        campaign = Campaign.objects.filter(wiki__name=wiki, name=name).first()
        campaign = campaign or create_campaign(wiki=wiki, name=name)
        if campaign.imports.filter(sources=pools.describe_files(paths)).exists():
            self.say(_("Resuming campaign %d.") % campaign.pk)
        else:
            self.say(describe_import(pools.import_dumps(campaign, paths, progress=progress_bar)))
        if not count_pool(campaign):
            raise Refusal(_("These files hold no edit to an article that can be labelled."))
        if campaign.current_round is None:
            self.say(describe_round(run_round_now(campaign)))
        return campaign


def _has_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform == "darwin" or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY"]))
