"""What an admin says about how a campaign learns: its words, its recipe and its goals."""

from typing import Any

import regex
from django import forms
from django.utils.translation import gettext_lazy as _

from labeling.models import LabelSource
from labeling.models.tasks import PEOPLE
from learner.choices import FAMILIES, MODELS
from learner.diff import WORD


class WordsField(forms.CharField):
    widget = forms.Textarea({"rows": 3, "dir": "auto"})

    def clean(self, value: Any) -> list[str]:
        return sorted(set(regex.findall(WORD, super().clean(value).lower())))


class WordsForm(forms.Form):
    bad = WordsField(label=_("Bad words"), required=False, max_length=100_000)
    informal = WordsField(label=_("Informal words"), required=False, max_length=100_000)


class RecipeForm(forms.Form):
    model = forms.ChoiceField(label=_("Model"), choices=[(name, name) for name in MODELS])
    families = forms.MultipleChoiceField(
        label=_("Features"),
        choices=[(name, name) for name in FAMILIES],
        widget=forms.CheckboxSelectMultiple,
    )
    extra_sources = forms.MultipleChoiceField(
        label=_("Labels besides people’s"),
        choices=LabelSource.choices[len(PEOPLE) :],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class GoalsForm(forms.Form):
    label_budget = forms.IntegerField(
        label=_("Label budget"), required=False, min_value=1, max_value=10**9
    )
    quality_target = forms.CharField(
        label=_("Quality target"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": "roc_auc >= 0.92", "dir": "ltr"}),
    )
    publishes_scores = forms.BooleanField(label=_("Let anyone use the scoring API"), required=False)
