from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks


class LabelingConfig(AppConfig):
    name = "labeling"

    def ready(self) -> None:
        checks.register(doubtful_settings)


def doubtful_settings(**_: Any) -> list[checks.CheckMessage]:
    return [checks.Warning(text, id="winnow.W001") for text in settings.WARNINGS]
