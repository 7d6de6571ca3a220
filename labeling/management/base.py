"""What all of Winnow's commands share."""

import logging
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import OperationalError
from django.utils.translation import gettext as _
from tqdm import tqdm

from labeling.errors import Refusal
from labeling.models import Campaign, Chore, User
from labeling.models.campaigns import BeingEmptied
from labeling.models.jobs import STAGE_LABELS
from labeling.operations import schema
from labeling.support.characters import printable
from labeling.support.progress import Advance, Stage

logger = logging.getLogger(__name__)


class WinnowCommand(BaseCommand):
    """Prepares the database first, and ends any refusal with one message."""

    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        self.help = sys.modules[self.__module__].__doc__ or ""
        return super().create_parser(prog_name, subcommand, **kwargs)

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            for warning in settings.WARNINGS:
                logger.warning(warning)
            self.prepare_database()
            super().execute(*args, **options)
        except BrokenPipeError:
            # The reader has what it wanted, as with `| head`. Python would complain at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except ValidationError as error:
            problems = (f"{field}: {' '.join(said)}" for field, said in error.message_dict.items())
            raise CommandError(" ".join(problems)) from error
        except OperationalError as error:
            raise CommandError(_("The database failed: %s") % error) from error
        except OSError as error:
            message = f"{error.filename}: {error.strerror}." if error.filename else error
            raise CommandError(message) from error

    def prepare_database(self) -> None:
        schema.migrate()

    def train(self, campaign: Campaign) -> None:
        """What takes long to load is imported where it is used, so that help answers at once."""
        from labeling.learning.rounds import run_round_now

        self.say(run_round_now(campaign).summary)

    def say(self, message: str) -> None:
        """For people, not pipes: data goes to stdout."""
        self.stderr.write(printable(message), style_func=str)


def find_campaign(campaign_id: int) -> Campaign:
    campaigns = Campaign.objects.existing().select_related("wiki", "form")
    if not (campaign := campaigns.filter(pk=campaign_id).first()):
        raise Refusal(_("There is no campaign %d.") % campaign_id)
    if campaign.status == Campaign.Status.EMPTYING:
        _finish_emptying(campaign)
    return campaign


def _finish_emptying(campaign: Campaign) -> None:
    """There may be no worker to do it."""
    from labeling.learning.chores import run_chore

    for chore in campaign.chores.filter(kind=Chore.Kind.CLEARING):
        run_chore(chore.pk)
    campaign.refresh_from_db()
    if campaign.status == Campaign.Status.EMPTYING:
        raise BeingEmptied


def find_user(name: str) -> User:
    if user := User.objects.filter(username=User.normalize_username(name)).first():
        return user
    raise Refusal(_("Nobody is named “%s”.") % name)


@contextmanager
def all_or_nothing() -> Iterator[IO[bytes]]:
    """Standard output, held back until the block ends, so that a failure prints no part."""
    with SpooledTemporaryFile(1 << 24) as held:
        yield held
        held.seek(0)
        shutil.copyfileobj(held, sys.stdout.buffer)
        sys.stdout.flush()


@contextmanager
def progress_bar(stage: Stage, total: int) -> Iterator[Advance]:
    in_bytes = stage in {Stage.SURVEY, Stage.DIFFS}
    interval = 0.1 if sys.stderr.isatty() else 2  # A log keeps every update.
    with tqdm(
        desc=str(STAGE_LABELS[stage]),
        total=total or None,
        unit="B" if in_bytes else "",
        unit_scale=in_bytes,
        mininterval=interval,
    ) as bar:
        yield bar.update
        bar.update(max(0, total - bar.n))
