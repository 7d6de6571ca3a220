"""The strategies that a campaign may name."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from learner.choices import STRATEGIES, models_for, parse_band


def strategy_names() -> list[str]:
    return [*STRATEGIES, *settings.PLUGIN_STRATEGIES]


def check_strategy(name: str) -> str:
    if name not in strategy_names() and not parse_band(name):
        raise Refusal(
            _("“%(name)s” is not a strategy. Choose from %(names)s, or a band such as %(band)s.")
            % {"name": name, "names": ", ".join(strategy_names()), "band": "uncertainty:0.4-0.6"}
        )
    return name


def load_plugins() -> dict[str, Callable[..., Any]]:
    try:
        return {name: import_string(path) for name, path in settings.PLUGIN_STRATEGIES.items()}
    except ImportError as error:
        raise Refusal(f"WINNOW_STRATEGIES: {error}") from error


def check_model(kind: str, name: str) -> None:
    if name not in models_for(kind):
        raise Refusal(
            _("The model “%(name)s” does not suit this kind of item. Choose from: %(names)s.")
            % {"name": name, "names": ", ".join(models_for(kind))}
        )
