"""Measuring a round's models on the audit labels, once its ranking is in use."""

from itertools import pairwise
from typing import Any

import msgspec
import numpy as np
from django.db import transaction

from labeling.campaigns.goals import complete_if_reached
from labeling.learning.training import Lesson
from labeling.models import Assessment, Campaign, Checkpoint, Round
from labeling.quality.checkpoints import checkpoints_of, is_due, scores_of, take
from labeling.quality.frames import Frame, load_frame
from labeling.quality.insights import find_insight
from labeling.quality.reports import Areas, Bin, Cut, Figure, Quality, QuestionReport, Report, Step
from labeling.quality.steering import keep_steered
from learner import auditing, stopping
from learner.estimators import safe_logit
from learner.evaluation import MIN_OF_EACH, Estimate, Evidence, difference, proportion
from learner.table import Array
from learner.threads import one_thread

THRESHOLDS = np.r_[0, 0.005, np.arange(1, 100) / 100]
CALIBRATION_EDGES = (0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)
CURVE_POINTS = 12
TRAINING_ROWS = 2000


@one_thread
def assess(this_round: Round, lesson: Lesson) -> None:
    campaign = this_round.campaign
    frame = load_frame(campaign, lesson)
    earlier = checkpoints_of(campaign, lesson)
    is_checkpoint = is_due(lesson, earlier)
    keep_steered(campaign, lesson, is_checkpoint=is_checkpoint)

    wanted = [name for name in lesson.models if is_checkpoint or frame.audits[name].is_enough]
    scores = {name: lesson.models[name].probability(frame.table) for name in wanted}
    if is_checkpoint:
        earlier.append(take(campaign, lesson, frame, scores, earlier))
    questions = {
        name: _question(name, lesson, frame, scores.get(name), earlier) for name in lesson.labels
    }
    previous = campaign.report
    insight = find_insight(campaign, lesson, earlier[-1], previous.insight if previous else None)
    report = Report(this_round.number, frame.population, questions, insight)
    _store(this_round, report)
    complete_if_reached(campaign, report)


def _question(
    name: str, lesson: Lesson, frame: Frame, scores: Array | None, checkpoints: list[Checkpoint]
) -> QuestionReport:
    audit, model, known = frame.audits[name], lesson.models.get(name), lesson.labels[name]
    kappas = [each.kappas[name] for each in checkpoints if name in each.kappas]
    report = QuestionReport(
        trained_on=lesson.figures[name],
        audited=dict(zip(("yes", "no"), audit.counts, strict=True)),
        advice=stopping.advise(kappas, None),
        kappas=kappas[-stopping.STABLE_STEPS :],
    )
    # Everything is reported for the answer that patrollers look for, as ORES does for both.
    if model and model.members:
        rows = np.random.default_rng(0).permutation(len(known.answers))[:TRAINING_ROWS]
        own = Evidence.of_census(known.answers[rows]).areas(model.probability(known.table[rows]))
        report.training = _areas(own)
    if scores is None or not audit.is_enough:
        return report

    evidence = frame.evidence(name, scores)
    report.quality = _quality(name, lesson, frame, scores, evidence)
    shown = checkpoints[:: -max(1, len(checkpoints) // CURVE_POINTS)][::-1]
    compared = checkpoints[-1 - stopping.STABLE_STEPS :][:1]
    for checkpoint in dict.fromkeys([*shown, *compared]):
        then = scores_of(checkpoint, name, frame)
        # A pool that has grown since is measured where both models have scores.
        if (audit.labelled & (both := ~np.isnan(then))).sum() < audit.labelled.sum() / 2:
            continue
        shared = evidence if both.all() else evidence[both]
        areas = shared.areas(then[both])
        if checkpoint in shown and checkpoint.labels < lesson.tasks_trained_on:
            report.curve.append(Step(checkpoint.labels, _areas(areas)))
        if checkpoint in compared:
            gain = difference(shared.areas(scores[both])["pr_auc"], areas["pr_auc"])
            report.advice = stopping.advise(kappas, gain.low)
    report.curve.append(Step(lesson.tasks_trained_on, report.quality.areas))
    return report


def _quality(name: str, lesson: Lesson, frame: Frame, scores: Array, evidence: Evidence) -> Quality:
    audit = frame.audits[name]
    figures = evidence.at(scores, THRESHOLDS)
    by_group = {
        group: evidence[rows].at(scores[rows], THRESHOLDS)["fpr"]
        for group, rows in frame.groups.items()
        if (audit.answers[rows] == 0).sum() >= MIN_OF_EACH
    }
    cuts = [
        Cut(
            threshold=float(threshold),
            fpr_by_group={group: _figure(column[index]) for group, column in by_group.items()},
            **{key: _figure(column[index]) for key, column in figures.items()},
        )
        for index, threshold in enumerate(THRESHOLDS)
    ]
    bins = ((scores >= low) & (scores < high) for low, high in pairwise(CALIBRATION_EDGES))
    hindsight = auditing.with_hindsight(
        safe_logit(scores), frame.reverted, lesson.revert_evidence[name]
    )
    return Quality(
        rate=_figure(evidence.rate()),
        areas=_areas(evidence.areas(scores)),
        opposite_pr_auc=_figure(proportion(evidence.opposite().areas(-scores)["pr_auc"])).value,
        hindsight=_areas(evidence.areas(hindsight)) if (frame.reverted == 1).any() else None,
        cuts=cuts,
        calibration=[
            Bin(
                float(np.average(scores[rows], weights=audit.stands_for[rows])),
                _figure(evidence[rows].rate()),
            )
            for rows in bins
            if audit.labelled[rows].sum() >= MIN_OF_EACH / 2
        ],
        predictions={
            str(answer).lower(): {
                str(said).lower(): int(
                    ((audit.answers == answer) & ((scores >= 0.5) == said)).sum()
                )
                for said in (True, False)
            }
            for answer in (True, False)
        },
    )


def _areas(replicated: dict[str, Array]) -> Areas:
    return Areas(**{name: _figure(proportion(each)) for name, each in replicated.items()})


def _figure(estimate: Estimate) -> Figure:
    return Figure(*(round(number, 5) for number in estimate))


@transaction.atomic
def _store(this_round: Round, report: Report) -> None:
    """The round keeps its headline figures. The curves are kept for the latest alone."""
    figures: dict[str, Any] = {}
    for name, question in report.questions.items():
        figures[name] = question.trained_on | {"training": question.training}
        if quality := question.quality:
            figures[name] |= {
                "rate": quality.rate,
                "audit": quality.areas,
                "cut": quality.cut_at(0.5),
            }
    Round.objects.filter(pk=this_round.pk).update(figures=msgspec.to_builtins(figures))
    if Campaign.objects.filter(pk=this_round.campaign_id, current_round=this_round).exists():
        content = {"content": msgspec.to_builtins(report), "round": this_round}
        Assessment.objects.update_or_create(campaign_id=this_round.campaign_id, defaults=content)
