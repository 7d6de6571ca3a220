"""Writing the whole database as it was at one moment, while people go on labeling."""

import gzip
import os
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any

from django.db import connection, models
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.functions import Cast, Length
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.operations import backup_format
from labeling.operations.backup_format import Header, Table, write
from labeling.operations.tables import Model, fields_of, holds_work, last_id, tables_after
from labeling.support.batching import batches
from labeling.support.database import snapshot

BATCH_ROWS = 2000
BATCH_BYTES = 16 << 20
UNBOUNDED = (models.BinaryField, models.JSONField, models.TextField)


def back_up_to(path: Path) -> int:
    """The file appears whole or not at all, and only its owner may read it."""
    path = path.resolve()
    if not path.parent.is_dir():
        raise Refusal(_("There is no folder %s.") % path.parent)
    if path.exists() and not _may_replace(path):
        raise Refusal(_("%s exists and is not a backup, so it is left alone.") % path)
    if path.exists() and path.stat().st_size and not holds_work():  # The wrong one, most likely.
        raise Refusal(_("The database is empty, so the backup in %s is left alone.") % path)
    with NamedTemporaryFile(dir=path.parent, prefix=".winnow-", delete=False) as draft:
        try:
            count = back_up(draft)
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    return count


def back_up(file: IO[bytes]) -> int:
    """Returns the number of rows. The database stays at whichever migrations it has."""
    count = 0
    with snapshot(), gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as stream:
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        tables = tables_after(migrations, _("A newer release has migrated this database."))
        stream.write(backup_format.MAGIC)
        write(stream, Header(version("wiki-winnow"), migrations, list(tables)))
        for model in tables.values():
            write(stream, Table(list(fields_of(model)), last_id(model)))
            for batch in _batches_of(model):
                write(stream, batch)
                count += len(batch)
            write(stream, [])
    return count


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not path.stat().st_size or bool(backup_format.opened(file))


def _batches_of(model: Model) -> Iterator[list[Any]]:
    fields, rows = fields_of(model).values(), model._base_manager.order_by("pk")
    lengths = [models.Max(Length(_value(f)), default=0) for f in fields if isinstance(f, UNBOUNDED)]
    longest = rows.aggregate(**{f"longest_{at}": each for at, each in enumerate(lengths)})
    size = min(BATCH_ROWS, 1 + BATCH_BYTES // (1 + sum(longest.values())))
    return batches(rows.values_list(*map(_value, fields)).iterator(size), size)


def _value(field: "models.Field[Any, Any]") -> Any:
    is_json = isinstance(field, models.JSONField)
    return Cast(field.attname, models.TextField()) if is_json else field.attname
