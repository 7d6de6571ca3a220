import gzip
import io
from datetime import UTC, datetime
from threading import Thread

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from labeling.errors import Refusal
from labeling.models import Campaign, Job, Label, User
from labeling.operations import backups
from labeling.operations.backups import back_up, back_up_to
from labeling.operations.restoring import restore
from tests.volunteers import work

pytestmark = pytest.mark.django_db(transaction=True)


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


def backed_up():
    back_up(file := io.BytesIO())
    return file.getvalue()


def test_every_row_comes_back_and_no_id_is_used_twice(campaign, volunteer, client_of):
    work(volunteer, 5)
    client = client_of(volunteer)
    job = campaign.jobs.create(
        kind=Job.Kind.TEXTS,
        arguments={"text": "tab\t \\N ‮ 🐦", "nothing": None, "large": 2**70, "small": 1e-9},
        created_at=datetime(1901, 2, 3, 4, 5, 6, 7, UTC),
        outcome="\\.\r\n",
    )
    job.data.create(name="", content=bytes(range(256)))
    departed = User.objects.create(username="Departed").pk
    User.objects.filter(pk=departed).delete()
    before, backup = everything(), backed_up()
    work(volunteer, 2)

    assert restore(io.BytesIO(backup), force=True) == sum(map(len, before.values()))
    assert everything() == before
    assert User.objects.create(username="Next").pk == departed + 1
    assert client.get("/account/").status_code == 200
    assert len(work(volunteer, 3)) == 3


def test_labels_given_during_a_backup_wait_for_nothing_and_stay_out(volunteer, monkeypatch):
    work(volunteer, 2)
    before, batches_of = everything(), backups._batches_of

    def label():
        work(volunteer, 3)
        connection.close()

    def interrupted(model):
        if model.__name__ == "Label":
            (thread := Thread(target=label)).start()
            thread.join()
        return batches_of(model)

    monkeypatch.setattr(backups, "_batches_of", interrupted)
    backup = backed_up()
    assert Label.objects.count() == 5
    restore(io.BytesIO(backup), force=True)
    assert everything() == before


def test_a_refused_restore_changes_nothing(campaign):
    backup = backed_up()
    stored = gzip.compress(gzip.decompress(backup), compresslevel=0)
    Campaign.objects.update(name="Later")
    before = everything()
    for content, force, message in [
        (backup, False, "not empty"),
        (b"", True, "not a backup"),
        (gzip.compress(b'{"rev_id": 1}'), True, "not a backup"),
        (backup[: len(backup) // 2], True, "cut short"),
        (stored.replace(b"Terns 1", b"Terns 7"), True, "damaged"),  # Only the checksum tells.
        (gzip.compress(gzip.decompress(backup).replace(b"0001_", b"9001_")), True, "newer release"),
    ]:
        with pytest.raises(Refusal, match=message):
            restore(io.BytesIO(content), force=force)
        assert everything() == before


def test_the_file_is_private_and_replaces_only_a_backup_and_only_when_whole(tmp_path):
    path, notes = tmp_path / "site.backup", tmp_path / "notes.txt"
    back_up_to(path)
    User.objects.create(username="Vera")
    back_up_to(path)
    whole = path.read_bytes()
    assert b"Vera" in gzip.decompress(whole)
    assert path.stat().st_mode & 0o777 == 0o600

    notes.write_text("Mine")
    with pytest.raises(Refusal, match="left alone"):
        back_up_to(notes)
    MigrationRecorder(connection).record_applied("labeling", "9000_future")
    with pytest.raises(Refusal, match="newer release"):
        back_up_to(path)
    MigrationRecorder(connection).record_unapplied("labeling", "9000_future")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: whole, notes: b"Mine"}


def test_an_empty_database_does_not_replace_a_backup(tmp_path):
    path = tmp_path / "site.backup"
    vera = User.objects.create(username="Vera")
    back_up_to(path)
    vera.delete()
    with pytest.raises(Refusal, match="database is empty"):
        back_up_to(path)
    assert b"Vera" in gzip.decompress(path.read_bytes())


def test_large_rows_go_in_small_batches(campaign, monkeypatch):
    monkeypatch.setattr(backups, "BATCH_BYTES", 2500)
    job = campaign.jobs.create(kind=Job.Kind.TEXTS, arguments={})
    for _ in range(7):
        job.data.create(name="upload", content=bytes(1000))
    assert list(map(len, backups._batches_of(job.data.model))) == [3, 3, 1]
