"""Replay active learning on labelled items or a feature table, half pool and half test."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _
from tabulate import tabulate

from labeling.errors import Refusal
from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.imports.recognising import first_row, kind_in
from labeling.learning.strategies import check_model, check_strategy
from labeling.management import arguments
from labeling.management.base import WinnowCommand, progress_bar
from labeling.models import Kind
from labeling.quality.charts import strategy_chart
from learner.choices import DEFAULT_FAMILIES, DEFAULT_STRATEGY, MODELS, models_for
from learner.curves import Curve, curves

KINDS = [Kind.EDIT.value, Kind.MESSAGE.value, Kind.NEWCOMER.value]
CHART = Path("learning-curves.svg")
# Reverts point to any label but these.
GOOD_LABELS = {
    question.name
    for form in BUILT_IN_FORMS.values()
    for question in form.questions
    if question.revert_suggests is False
}


class Command(WinnowCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument(
            "--label", required=True, metavar="NAME", help="a column, or COLUMN.OPTION"
        )
        parser.add_argument("--strategies", type=arguments.names, metavar="A,B")
        parser.add_argument("--budget", type=arguments.count, default=600, help="labels (600)")
        parser.add_argument("--seeds", type=arguments.positive, default=5, help="splits (5)")
        parser.add_argument("--history", nargs="+", default=[], metavar="DUMP", help="for a prior")
        parser.add_argument("--model", choices=MODELS)
        parser.add_argument("--kind", choices=KINDS, help="of item, if its keys do not tell")
        parser.add_argument("--families", type=arguments.families, default=DEFAULT_FAMILIES)
        parser.add_argument("--json", dest="as_json", action="store_true", help="a line a point")
        parser.add_argument("--chart", type=Path, help=f"an SVG file ({CHART}; none with --json)")

    def handle(self, *, label: str, as_json: bool, chart: Path | None, **options: Any) -> None:
        from joblib import cpu_count

        from labeling.learning import labelled_files, simulations
        from learner.features import FeatureSet
        from learner.kinds import features_for

        usual = [DEFAULT_STRATEGY] if as_json else [DEFAULT_STRATEGY, "random"]
        strategies = [check_strategy(name) for name in options["strategies"] or usual]
        if not as_json and "random" not in strategies:
            strategies.append("random")
        with arguments.readable_twice([options["file"], *options["history"]]) as [path, *dumps]:
            kind = options["kind"] or kind_in(first_row(path))
            check_model(kind, model := options["model"] or models_for(kind)[0])
            features, history = features_for(kind, options["families"]), None
            table, answers = labelled_files.read_labelled(path, label, features, kind)
            if dumps:
                if not (isinstance(features, FeatureSet) and table.places["id"].any()):
                    raise Refusal(_("This file holds no edits, so --history cannot help it."))
                history = labelled_files.read_history(dumps, features, progress_bar)
        points = list(
            simulations.run(
                simulations.Experiment(table, answers, features, history, label not in GOOD_LABELS),
                strategies,
                budget=options["budget"],
                seeds=options["seeds"],
                kind=model,
                processes=cpu_count(),
                progress=progress_bar,
            )
        )
        lines = (json.dumps(asdict(point)) for point in points)
        self.stdout.write("\n".join(lines) if as_json else _table(curves(points)))
        if chart := chart or (None if as_json else CHART):
            chart.write_text(strategy_chart(curves(points)), encoding="utf-8")
            self.say(_("The learning curves are in %s.") % chart)


def _table(found: list[Curve]) -> str:
    headers = [_("Strategy"), _("Labels"), "ROC-AUC", "PR-AUC", _("Range")]
    headers += [_("Labels to match random"), _("Saving")]
    rows = [
        [
            *(curve.strategy, curve.last.labels, curve.last.roc_auc, curve.last.pr_auc),
            f"{curve.last.low:.3f}–{curve.last.high:.3f}",
            curve.labels_needed,
            curve.saving and f"{curve.saving:.1f}×",
        ]
        for curve in found
    ]
    return str(tabulate(rows, headers, floatfmt=".3f", missingval="–"))
