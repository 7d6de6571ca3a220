"""Probabilities for any edits, from a campaign's current model."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import Any

from django.utils.translation import gettext as _

from labeling import history, priors, wikis
from labeling.batching import batches
from labeling.errors import Refusal
from labeling.features import set_features
from labeling.items import stored_items
from labeling.models import Campaign, RoundModel
from labeling.models.tasks import EXCLUSION_LABELS
from labeling.rounds import run_round_now
from labeling.sources.api.texts import fetch_diffs
from labeling.sources.entries import Entry, Exclusion
from labeling.sources.files import ListedEdit
from labeling.sources.listed import check_wiki, entry_and_diff
from learner import storage
from learner.diff import Diff
from learner.features import FeatureSet
from learner.published import Published

Score = dict[str, float]


class Scorer:
    def __init__(self, campaign: Campaign, *, may_train: bool = True) -> None:
        """Runs a round first if there is none, or if another release made the last."""
        self.wiki, self.patience = campaign.wiki, inf if may_train else wikis.WEB_PATIENCE
        models = RoundModel.objects.filter(round__campaign=campaign)
        stored = models.values_list("pk", "version", "families").last()
        is_usable = stored and stored[1] == storage.version_with(FeatureSet(stored[2]))
        if not is_usable and not may_train:
            raise Refusal(_("The model is being trained."))
        self.published = _load(
            stored[0] if stored and is_usable else run_round_now(campaign).pk, campaign.created_at
        )
        if not self.published.models:
            raise Refusal(
                _("Campaign %d has no model yet. It needs labels of both kinds, or a history dump.")
                % campaign.pk
            )

    def score(self, edits: Iterable[ListedEdit]) -> Iterator[dict[str, Any]]:
        for batch in batches(edits, 200):
            for edit in batch:
                check_wiki(edit, self.wiki.name)
            for edit, found in zip(
                batch, self.score_each(list(map(entry_and_diff, batch))), strict=True
            ):
                if isinstance(found, Exclusion):
                    raise edit.row.refusal(
                        _("revision %(id)d has no text here (%(reason)s)")
                        % {"id": edit.rev_id, "reason": EXCLUSION_LABELS[found]}
                    )
                yield {"rev_id": edit.rev_id, "probability": found}

    def score_each(self, edits: Sequence[tuple[Entry, Diff | None]]) -> list[Score | Exclusion]:
        """An edit without its diff is taken from the store, or else from the wiki."""
        packed = self.features_of(edits)
        scores = iter(self.published.score_packed([p for p in packed if isinstance(p, bytes)]))
        return [each if isinstance(each, Exclusion) else next(scores) for each in packed]

    def features_of(self, edits: Sequence[tuple[Entry, Diff | None]]) -> list[bytes | Exclusion]:
        found = self._look_up({entry.rev_id for entry, diff in edits if diff is None})
        return [found[e.rev_id] if diff is None else self._extract(e, diff) for e, diff in edits]

    def _look_up(self, rev_ids: set[int]) -> dict[int, bytes | Exclusion]:
        found: dict[int, bytes | Exclusion] = {}
        if not rev_ids:
            return found
        features = self.published.features
        for item in stored_items(self.wiki, map(str, rev_ids)).select_related("edit", "text"):
            if item.erased_at:
                found[item.edit.rev_id] = Exclusion.HIDDEN
            elif item.features:
                if item.features_version != features.version:
                    set_features(item, features)
                found[item.edit.rev_id] = bytes(item.features)
        if (lacking := rev_ids - found.keys()) and wikis.known_api(self.wiki):
            with wikis.connect(self.wiki, patience=self.patience) as client:
                for entry, diff in fetch_diffs(client, map(Entry, lacking)):
                    found[entry.rev_id] = (
                        diff if isinstance(diff, Exclusion) else self._extract(entry, diff)
                    )
        return dict.fromkeys(lacking, Exclusion.NO_TEXT) | found

    def _extract(self, entry: Entry, diff: Diff) -> bytes:
        return bytes(
            history.build_item(self.wiki, entry, diff, self.published.features).features or b""
        )


@lru_cache(maxsize=4)
def _load(round_id: int, campaign_created_at: object) -> Published:
    """The time tells apart databases that reuse an id, as one that is restored may."""
    stored = RoundModel.objects.select_related("prior").get(pk=round_id)
    return Published(
        FeatureSet(stored.families), priors.load(stored.prior), storage.loads(stored.archive)
    )
