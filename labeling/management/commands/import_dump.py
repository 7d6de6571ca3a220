"""Fill a campaign's pool from XML history dumps."""

from dataclasses import fields
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from labeling.management import arguments
from labeling.management.base import WinnowCommand, find_campaign, progress_bar
from labeling.models import Import
from labeling.pools import PoolRules, import_dumps


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="the campaign")
        parser.add_argument("files", nargs="+", metavar="FILE", help="plain, gz, bz2, xz or 7z")
        parser.add_argument(
            "--size", type=arguments.positive, help=f"of the pool, roughly ({PoolRules.size})"
        )
        parser.add_argument(
            "--reverted-share",
            type=arguments.share,
            help=f"of the pool; 1 takes reverted edits alone ({PoolRules.reverted_share})",
        )
        parser.add_argument(
            "--history-size",
            type=arguments.count,
            help=f"edits kept as a uniform sample of history ({PoolRules.history_size})",
        )
        parser.add_argument(
            "--namespace",
            dest="namespaces",
            type=arguments.count,
            action="append",
            metavar="NUMBER",
            help="may be repeated (0, articles)",
        )
        parser.add_argument(
            "--revert-radius",
            type=arguments.positive,
            help=f"the most revisions that one revert undoes ({PoolRules.revert_radius})",
        )

    def handle(self, *, id: int, files: list[str], **options: Any) -> None:
        campaign = find_campaign(id)
        names = (field.name for field in fields(PoolRules))
        rules = PoolRules(**{name: options[name] for name in names if options[name] is not None})
        with arguments.readable_twice(files) as paths:
            self.say(summarise(import_dumps(campaign, paths, rules, progress_bar)))


def summarise(report: Import) -> str:
    counts = {
        "id": report.campaign_id,
        "added": f"{report.added:,}",
        "eligible": f"{report.eligible:,}",
        "reverted": f"{report.reverted_for_damage:,}",
    }
    lines = [
        _("Edits found: %(eligible)s, of which reverted for damage: %(reverted)s.") % counts,
        *(
            _("Left out, %(reason)s: %(count)s.") % {"reason": reason, "count": f"{count:,}"}
            for reason, count in report.exclusions
        ),
        _("Tasks added to campaign %(id)d: %(added)s.") % counts,
    ]
    return "\n".join(lines)
