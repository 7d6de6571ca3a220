"""What the commands that fill a pool share."""

import re
from argparse import ArgumentTypeError, BooleanOptionalAction
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.imports.requests import create_job, run_in_background
from labeling.management import arguments
from labeling.management.base import WinnowCommand, progress_bar
from labeling.models import Campaign, Job, Task
from labeling.sources.sampling import PoolRules
from labeling.store import wikis


class ImportCommand(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        parser.add_argument("--api", default="", metavar="URL", help="the wiki's address")
        parser.add_argument("--background", action="store_true", help="leave it to a worker")
        parser.add_argument("--no-train", action="store_true", help="leave the round to a worker")

    def run(
        self,
        campaign: Campaign,
        kind: str,
        options: dict[str, Any],
        files: Sequence[str] = (),
        **more: Any,
    ) -> None:
        """Then fetches missing text and runs a round, so that labeling starts ranked."""
        if options["background"] and any(map(arguments.is_stream, files)):
            raise Refusal(_("A worker cannot read standard input or a pipe."))
        with (
            wikis.address_on_trial(campaign.wiki, options["api"]),
            arguments.readable_twice(files) as paths,
        ):
            job = create_job(campaign, kind, paths=[str(path.resolve()) for path in paths], **more)
            if options["background"]:
                self.say(_("Job %d is waiting for a worker.") % run_in_background(job).pk)
                return
            self.run_here(job)

        campaign.wiki.refresh_from_db()
        if reminder := reminder_to_fetch(campaign):
            if wikis.known_api(campaign.wiki):
                self.run_here(create_job(campaign, Job.Kind.TEXTS))
            else:
                self.say(reminder)
        if not options["no_train"] and campaign.tasks.filter(state=Task.State.READY).exists():
            self.train(campaign)

    def run_here(self, job: Job) -> None:
        from labeling.imports.running import run_job

        self.say(run_job(job.pk, progress_bar) or _("A worker has taken job %d.") % job.pk)


def reminder_to_fetch(campaign: Campaign) -> str:
    """Empty if no task waits for its text."""
    if not (waiting := campaign.tasks.filter(state=Task.State.WAITING).count()):
        return ""
    message = _("Tasks without text: %(count)s. Fetch it with: winnow fetch_text %(id)d")
    return message % {"count": f"{waiting:,}", "id": campaign.pk}


def add_pool_rules(parser: CommandParser) -> None:
    add = parser.add_argument_group("pool rules (see docs/pools.md)").add_argument
    add("--size", type=arguments.positive, help=f"of the pool, roughly ({PoolRules.size})")
    add("--reverted-share", type=arguments.share, help="of the pool; 1 takes reverted edits alone")
    add("--history-size", type=arguments.count, help="edits of a dump kept for the revert prior")
    add("--namespace", dest="namespaces", type=arguments.count, action="append", metavar="NUMBER")
    add("--since", type=arguments.start_of, metavar="DATE")
    add("--until", type=arguments.end_of, metavar="DATE")
    add("--bots", action=BooleanOptionalAction, help="whether bots' edits belong (they do)")
    add("--merge-consecutive", action="store_true", help="one task for an editor's run of edits")
    add("--revert-radius", type=arguments.positive, help="the most revisions that a revert undoes")
    add("--revert-window", type=arguments.hours, metavar="HOURS", help="later reverts do not count")
    add("--trusted-groups", type=arguments.names, metavar="A,B", help="leave out their edits")
    add("--trusted-edits", type=arguments.count, metavar="N", help="leave out editors with more")
    add("--exclude-reverted", type=_pattern, metavar="REGEX", help="such an edit was not damage")
    add(
        "--exclude-reverting",
        type=_pattern,
        metavar="REGEX",
        help="such a revert was not for damage",
    )


def pool_rules(options: dict[str, Any]) -> PoolRules:
    names = (field.name for field in fields(PoolRules))
    rules = PoolRules(**{name: options[name] for name in names if options[name] is not None})
    if rules.since and rules.until and rules.since > rules.until:
        raise Refusal(_("--since is after --until."))
    return rules


def _pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise ArgumentTypeError(f"not a regular expression: {error}") from error
