"""Probabilities for any edits, from a campaign's current model."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from labeling import history, priors
from labeling.database import batches
from labeling.errors import Refusal
from labeling.features import feature_set_of, rebuild_stale
from labeling.models import Campaign, RoundModel
from labeling.rounds import model_version, run_round_now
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
        for batch in batches(((edit, self._extract(edit)) for edit in edits), 200):
            rows = self.probabilities([packed for _edit, packed in batch])
            for (edit, _packed), row in zip(batch, rows, strict=True):
                yield {"rev_id": edit.rev_id, "probability": row}

    @one_thread
    def probabilities(self, packed: list[bytes]) -> list[dict[str, float]]:
        table = self.features.table(packed)
        table = self.used.narrow(self.prior.extend(table) if self.prior else table)
        columns = [model.probability(table).round(6).tolist() for model in self.models.values()]
        return [dict(zip(self.models, row, strict=True)) for row in zip(*columns, strict=True)]

    def _extract(self, edit: ListedEdit) -> bytes:
        entry, diff = entry_and_diff(edit)
        if diff is None:
            stored = history.stored_items(self.wiki, [entry.key])
            rebuild_stale(stored, self.features)
            packed = stored.values_list("features", flat=True).first()
        else:
            packed = history.build_item(self.wiki, entry, diff, self.features).features
        if packed is None:
            raise edit.row.refusal(_("revision %d has no text, here or stored") % edit.rev_id)
        return bytes(packed)
