from collections.abc import Iterable
from typing import Any

import regex
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from labeling.errors import Refusal
from labeling.models import LabelSource
from labeling.models.tasks import PEOPLE
from labeling.questions import ANSWER_WORDS, Answers, Questionnaire
from learner.choices import FAMILIES, MODELS
from learner.diff import WORD


class WordsField(forms.CharField):
    widget = forms.Textarea({"rows": 3, "dir": "auto"})

    def clean(self, value: Any) -> list[str]:
        return sorted(set(regex.findall(WORD, super().clean(value).lower())))


class WordsForm(forms.Form):
    bad = WordsField(label=gettext_lazy("Bad words"), required=False, max_length=100_000)
    informal = WordsField(label=gettext_lazy("Informal words"), required=False, max_length=100_000)


def _choices(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


class RecipeForm(forms.Form):
    model = forms.ChoiceField(label=gettext_lazy("Model"), choices=_choices(MODELS))
    families = forms.MultipleChoiceField(
        label=gettext_lazy("Features"),
        choices=_choices(FAMILIES),
        widget=forms.CheckboxSelectMultiple,
    )
    extra_sources = forms.MultipleChoiceField(
        label=gettext_lazy("Labels besides people’s"),
        choices=LabelSource.choices[len(PEOPLE) :],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class GoalsForm(forms.Form):
    label_budget = forms.IntegerField(
        label=gettext_lazy("Label budget"), required=False, min_value=1, max_value=10**9
    )
    quality_target = forms.CharField(
        label=gettext_lazy("Quality target"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": "roc_auc >= 0.92", "dir": "ltr"}),
    )
    publishes_scores = forms.BooleanField(
        label=gettext_lazy("Let anyone use the scoring API"), required=False
    )


class AnswersForm(forms.Form):
    """A shortcut, or answers to single questions."""

    def __init__(self, questionnaire: Questionnaire, data: Any) -> None:
        super().__init__(data)
        self.questionnaire = questionnaire
        self.fields["shortcut"] = forms.IntegerField(
            required=False, min_value=0, max_value=len(questionnaire.shortcuts) - 1
        )
        for name in questionnaire.names:
            self.fields[f"answer-{name}"] = forms.ChoiceField(
                required=False, choices=[(word, word) for word in ANSWER_WORDS]
            )

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data.get("skip") and not self.answers:
            raise forms.ValidationError(_("Answer at least one question, or skip."))

    @property
    def answers(self) -> Answers:
        shortcut: int | None = self.cleaned_data["shortcut"]
        if shortcut is not None:
            return self.questionnaire.shortcuts[shortcut].answers
        words = {name: self.cleaned_data[f"answer-{name}"] for name in self.questionnaire.names}
        return {name: ANSWER_WORDS[word] for name, word in words.items() if word}

    def valid_answers(self) -> Answers:
        if not self.is_valid():
            raise Refusal(" ".join(str(text) for field in self.errors.values() for text in field))
        return self.answers


class AnswerForm(AnswersForm):
    """What the labeling page sends: answers to a task, or a skip."""

    task = forms.IntegerField()
    volunteer = forms.IntegerField()
    save_id = forms.UUIDField(required=False)
    skip = forms.BooleanField(required=False)
