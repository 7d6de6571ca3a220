"""A model's description and statistics, in the shape of ORES's `model_info`."""

import platform
import re
from typing import Any

from labeling.models import Campaign
from labeling.quality.reports import Cut, Quality
from learner.thresholds import STATISTICS, Confusion, Row, answer_query

Json = dict[str, Any]

LABELS = ("true", "false")
STEP = re.compile(r"""["']([^"']*)["']|([^.]+)""")
SCORE_SCHEMA = {
    "title": "A probability for each answer",
    "type": "object",
    "properties": {
        "prediction": {"type": "boolean"},
        "probability": {
            "type": "object",
            "properties": {key: {"type": "number"} for key in LABELS},
        },
    },
}


def version_of(campaign: Campaign) -> str:
    return f"{campaign.pk}.{campaign.current_round.number if campaign.current_round else 0}"


def model_info(campaign: Campaign, question: str, paths: list[str]) -> Json:
    """The whole of it, or the parts at dotted paths. Raises `LookupError` for an unknown one."""
    report = campaign.report
    quality = (
        report.questions[question].quality if report and question in report.questions else None
    )
    whole = {
        "type": campaign.model,
        "version": version_of(campaign),
        "params": {"families": campaign.recipe.families, "extra_sources": campaign.extra_sources},
        "environment": {"python_version": platform.python_version()},
        "score_schema": SCORE_SCHEMA,
        "statistics": _statistics(quality) if quality else {},
    }
    if not any(paths):
        return whole
    whole["statistics"]["thresholds"] = {  # type: ignore[index]
        label: threshold_rows(quality, label) if quality else [] for label in LABELS
    }
    picked: Json = {}
    for path in filter(None, paths):
        _pick(whole, picked, [quoted or plain for quoted, plain in STEP.findall(path)])
    return picked


def threshold_rows(quality: Quality, label: str) -> list[Row]:
    """A score at or above the threshold matches. The score for false is one less that for true."""
    if label == "true":
        return [
            {"threshold": cut.threshold, **_confusion(cut).statistics()} for cut in quality.cuts
        ]
    return [
        {"threshold": round(1 - cut.threshold, 3), **_confusion(cut).opposite().statistics()}
        for cut in reversed(quality.cuts)
    ]


def _pick(source: Any, target: Json, steps: list[str]) -> None:
    if not steps or not isinstance(source, dict) or steps[0] not in source:
        raise LookupError(".".join(steps))
    key, *rest = steps
    if not rest:
        target[key] = source[key]
    elif key in LABELS and isinstance(source[key], list):
        try:
            row = answer_query(".".join(rest), source[key])
        except ValueError as error:
            raise LookupError(error) from error
        target[key] = [*target.get(key, []), row]
    else:
        _pick(source[key], target.setdefault(key, {}), rest)


def _statistics(quality: Quality) -> Json:
    confusion = _confusion(quality.cut_at(0.5))
    yes, no = confusion.statistics(), confusion.opposite().statistics()
    pairs = {name: (yes[name], no[name]) for name in STATISTICS}
    pairs["roc_auc"] = quality.areas.roc_auc.value, quality.areas.roc_auc.value
    pairs["pr_auc"] = quality.areas.pr_auc.value, quality.opposite_pr_auc
    counts = {label: sum(quality.predictions[label].values()) for label in LABELS}
    total, rate = sum(counts.values()), quality.rate.value
    return {
        "counts": {"n": total, "labels": counts, "predictions": quality.predictions},
        "rates": {
            "sample": {label: round(count / total, 3) for label, count in counts.items()},
            "population": {"true": round(rate, 3), "false": round(1 - rate, 3)},
        },
        "majority_baseline": round(quality.majority_baseline, 3),
        **{name: _averaged(*pair, rate) for name, pair in pairs.items()},
    }


def _averaged(yes: float | None, no: float | None, rate: float) -> Json:
    labels = {"true": yes and round(yes, 3), "false": no and round(no, 3)}
    if yes is None or no is None:
        return {"micro": None, "macro": None, "labels": labels}
    micro = yes * rate + no * (1 - rate)
    return {"micro": round(micro, 3), "macro": round((yes + no) / 2, 3), "labels": labels}


def _confusion(cut: Cut) -> Confusion:
    return Confusion(*(getattr(cut, name).value for name in Confusion._fields))
