"""Fill a campaign's pool from XML history dumps."""

from dataclasses import fields
from typing import Any

from django.core.management import CommandParser

from labeling.management import arguments
from labeling.management.base import find_campaign, progress_bar
from labeling.management.importing import ImportCommand
from labeling.pools import import_dumps
from labeling.sources.sampling import PoolRules


class Command(ImportCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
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
        parser.add_argument(
            "--merge-consecutive",
            action="store_true",
            help="make one task of an editor's consecutive edits to a page",
        )

    def handle(self, *, id: int, files: list[str], **options: Any) -> None:
        campaign = find_campaign(id)
        names = (field.name for field in fields(PoolRules))
        rules = PoolRules(**{name: options[name] for name in names if options[name] is not None})
        with arguments.readable_twice(files) as paths:
            self.finish(import_dumps(campaign, paths, rules, progress_bar), options)
