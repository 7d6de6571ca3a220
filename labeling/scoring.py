"""Probabilities for any edits, from a campaign's current model."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from labeling import history, priors, wikis
from labeling.batching import batches
from labeling.errors import Refusal
from labeling.features import feature_set_of, rebuild_stale
from labeling.models import Campaign, RoundModel
from labeling.models.tasks import EXCLUSION_LABELS
from labeling.rounds import model_version, run_round_now
from labeling.sources.api.texts import fetch_diffs
from labeling.sources.entries import Entry, Exclusion
from labeling.sources.files import ListedEdit
from labeling.sources.listed import entry_and_diff
from learner import storage
from learner.features import FeatureSet
from learner.model import Model
from learner.threads import one_thread


class Scorer:
    def __init__(self, campaign: Campaign) -> None:
        """Runs a round first if there is none, or if another release made the last."""
        self.wiki = campaign.wiki
        self.features = feature_set_of(self.wiki)
        self.used = FeatureSet(campaign.feature_families)
        usable = RoundModel.objects.filter(
            round__campaign=campaign, version=model_version(self.features)
        ).select_related("prior")
        stored = usable.order_by("pk").last() or usable.get(round=run_round_now(campaign))
        self.prior = priors.load(stored.prior)
        self.models: dict[str, Model] = storage.loads(stored.archive)
        if not self.models:
            raise Refusal(
                _("Campaign %d has no model yet. It needs labels of both kinds, or a history dump.")
                % campaign.pk
            )

    def score(self, edits: Iterable[ListedEdit]) -> Iterator[dict[str, Any]]:
        for batch in batches(edits, 200):
            packed = [self._extract(edit) for edit in batch]
            lacking = [edit for edit, own in zip(batch, packed, strict=True) if own is None]
            fetched = self._fetch(lacking) if lacking else iter(())
            rows = self.probabilities([own or next(fetched) for own in packed])
            for edit, row in zip(batch, rows, strict=True):
                yield {"rev_id": edit.rev_id, "probability": row}

    @one_thread
    def probabilities(self, packed: list[bytes]) -> list[dict[str, float]]:
        table = self.features.table(packed)
        table = self.used.narrow(self.prior.extend(table) if self.prior else table)
        columns = [model.probability(table).round(6).tolist() for model in self.models.values()]
        return [dict(zip(self.models, row, strict=True)) for row in zip(*columns, strict=True)]

    def _extract(self, edit: ListedEdit) -> bytes | None:
        entry, diff = entry_and_diff(edit)
        if diff is None:
            stored = history.stored_items(self.wiki, [entry.key])
            rebuild_stale(stored, self.features)
            packed = stored.values_list("features", flat=True).first()
        else:
            packed = history.build_item(self.wiki, entry, diff, self.features).features
        return None if packed is None else bytes(packed)

    def _fetch(self, edits: list[ListedEdit]) -> Iterator[bytes]:
        if not wikis.known_api(self.wiki):
            raise edits[0].row.refusal(
                _("revision %d has no text, here or stored") % edits[0].rev_id
            )
        with wikis.connect(self.wiki) as client:
            fetched = list(fetch_diffs(client, (Entry(edit.rev_id) for edit in edits)))
        for edit, (entry, diff) in zip(edits, fetched, strict=True):
            if isinstance(diff, Exclusion):
                raise edit.row.refusal(f"{edit.rev_id}: {EXCLUSION_LABELS[diff]}")
            yield bytes(history.build_item(self.wiki, entry, diff, self.features).features or b"")
