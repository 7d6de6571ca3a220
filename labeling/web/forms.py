"""Answers, as the labeling, practice and review pages post them."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.controls import Control, Controls
from labeling.forms.questions import Answer, Answers, Questionnaire, Value


class AnswersForm(forms.Form):
    """A shortcut or answers to single questions, with any ticks and notes."""

    def __init__(self, questionnaire: Questionnaire, data: Any) -> None:
        super().__init__(data)
        self.controls = Controls(questionnaire)
        self.fields["shortcut"] = forms.IntegerField(
            required=False, min_value=0, max_value=len(self.controls.shortcuts) - 1
        )
        given = (control for control in self.controls.all if control.name in self.data)
        self.fields |= {control.name: _field_for(control) for control in given}

    def clean(self) -> None:
        if self.errors or self.cleaned_data.get("skip"):
            return
        main, answers = self.controls.main, self.answers
        if main and not any(control.question.name in answers for control in main):
            raise forms.ValidationError(_("Answer at least one question, or skip."))

    @property
    def answers(self) -> Answers:
        shortcut: int | None = self.cleaned_data.get("shortcut")
        if shortcut is None:
            return self._answers_to(self.controls.all)
        return self.controls.shortcuts[shortcut].answers | self._answers_to(self.controls.extras)

    def _answers_to(self, controls: list[Control]) -> Answers:
        return {
            control.question.name: _answer(control, words)
            for control in controls
            if (words := self.cleaned_data.get(control.name))
        }

    def valid_answers(self) -> Answers:
        if not self.is_valid():
            raise Refusal(" ".join(str(text) for field in self.errors.values() for text in field))
        return self.answers


def _field_for(control: Control) -> forms.Field:
    choices = [(choice.word, choice.word) for choice in control.choices]
    match control.question.type:
        case "text":
            return forms.CharField(required=False)
        case "checkbox":
            return forms.BooleanField(required=False)
        case "multiple":
            return forms.MultipleChoiceField(required=False, choices=choices)
    return forms.ChoiceField(required=False, choices=choices)


def _answer(control: Control, words: Any) -> Answer:
    match control.question.type:
        case "text":
            return str(words).replace("\r\n", "\n")
        case "checkbox":
            return True
        case "multiple":
            ticked = [each for each in control.choices if each.word in words]
            values = [cast(Value, each.answer) for each in ticked if not each.stands_alone]
            return values or ticked[-1].answer
    return next(choice.answer for choice in control.choices if choice.word == words)


class AnswerForm(AnswersForm):
    """What the labeling page sends: answers to a task, or a skip."""

    task = forms.IntegerField()
    volunteer = forms.IntegerField()
    save_id = forms.UUIDField(required=False)
    skip = forms.BooleanField(required=False)
