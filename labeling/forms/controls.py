"""A form as a page's controls, and answers as the values of those controls."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec
from django.utils.translation import gettext as _

from labeling.forms.keyboard import DIGITS, Keyboard
from labeling.forms.questions import (
    ANSWER_WORDS,
    MAX_TEXT_LENGTH,
    Answer,
    Answers,
    Question,
    Questionnaire,
    Shortcut,
)
from labeling.forms.validity import keys_of

Fields = dict[str, str | list[str]]

NONE_APPLY = "none"
CHOICES_IN_A_BAR = 6  # A form with more stands beside the item.
SHORT_LABEL = 24  # Two such options fit on a line.
LIKELY_KEYS = {"unsure": "u09", NONE_APPLY: "n09"}  # The same in every language.


@dataclass(frozen=True)
class Choice:
    word: str  # What the browser sends.
    answer: Answer
    label: str
    key: str = ""
    help: str = ""
    stands_alone: bool = False  # Ticking it clears the question's other boxes.


@dataclass(frozen=True)
class Control:
    question: Question
    given: str | list[str] = ""
    spare_keys: Mapping[str, str] = field(default_factory=dict)  # By word, or "" for its own.
    max_length = MAX_TEXT_LENGTH

    @property
    def name(self) -> str:
        return f"answer-{self.question.name}"

    @property
    def key(self) -> str:
        return self.question.key or self.spare_keys.get("", "")

    @property
    def chosen(self) -> list[str]:
        return self.given if isinstance(self.given, list) else [self.given]

    @property
    def is_wordy(self) -> bool:
        return any(len(option.label) > SHORT_LABEL for option in self.question.options)

    @cached_property
    def choices(self) -> list[Choice]:
        spare = self.spare_keys
        return [replace(x, key=spare[x.word]) if x.word in spare else x for x in self._choices()]

    def _choices(self) -> list[Choice]:
        question = self.question
        if not question.is_judgment:
            return []
        # Named by value and not by place, so that an unsent answer outlives a reordering.
        found = [
            Choice(json.dumps(option.value), option.value, option.label, option.key, option.help)
            for option in question.options
        ]
        yes, no, unsure = list(question.keys) or ["", "", ""]
        if question.type == "yes_no":
            found = [Choice("yes", True, _("Yes"), yes), Choice("no", False, _("No"), no)]
        if question.required:
            return found
        added = [Choice("unsure", None, _("Unsure"), unsure, stands_alone=True)]
        if question.type == "multiple":
            added.insert(0, Choice(NONE_APPLY, [], _("None of these"), stands_alone=True))
        offered = {option.label.casefold() for option in question.options}
        return found + [choice for choice in added if choice.label.casefold() not in offered]

    def words_for(self, answer: Answer) -> str | list[str]:
        match self.question.type:
            case "text":
                return str(answer or "")
            case "checkbox":
                return "yes" if answer else ""
            case "yes_no":
                return next(word for word, value in ANSWER_WORDS.items() if value is answer)
            case "choice":
                return "unsure" if answer is None else json.dumps(answer)
        if not isinstance(answer, list):
            return ["unsure"]
        return [json.dumps(value) for value in answer] or [NONE_APPLY]


@dataclass(frozen=True)
class Button:
    shortcut: Shortcut
    fields: str  # In JSON.
    is_given: bool


@dataclass(frozen=True)
class Controls:
    questionnaire: Questionnaire
    given: Answers | None = None

    @cached_property
    def all(self) -> list[Control]:
        fields = as_fields(self.questionnaire, self.given or {})
        keyed, _shortcuts = self._keyed
        return [replace(x, given=fields[x.name]) if x.name in fields else x for x in keyed]

    @cached_property
    def _keyed(self) -> tuple[list[Control], list[Shortcut]]:
        """Whatever the form leaves without a key gets a spare one, for as long as they last."""
        form = self.questionnaire
        keyboard = Keyboard("".join(key for key, _path in keys_of(form)))
        shortcuts = [
            each if each.key else msgspec.structs.replace(each, key=keyboard.take_first(DIGITS))
            for each in form.shortcuts
        ]
        return [_with_keys(Control(each), keyboard) for each in form.questions], shortcuts

    @property
    def main(self) -> list[Control]:
        return [control for control in self.all if control.question.is_judgment]

    @property
    def extras(self) -> list[Control]:
        """Ticks and notes, which go along with an answer."""
        return [control for control in self.all if not control.question.is_judgment]

    @property
    def sole(self) -> Control | None:
        """The only question, where a single choice settles an item."""
        main = self.main
        return main[0] if len(main) == 1 and main[0].question.type != "multiple" else None

    @cached_property
    def shortcuts(self) -> list[Shortcut]:
        """The form's own, and one for each answer to a sole question."""
        _controls, own = self._keyed
        if not (sole := self.sole):
            return own
        name = sole.question.name
        covered = [sole.words_for(shortcut.answers.get(name)) for shortcut in own]
        return own + [
            Shortcut(choice.label, {name: choice.answer}, choice.key, choice.help)
            for choice in sole.choices
            if choice.word not in covered or choice.word not in sole.spare_keys
        ]

    @cached_property
    def buttons(self) -> list[Button]:
        given = as_fields(self.questionnaire, self.given or {})
        found = []
        for shortcut in self.shortcuts:
            fields = as_fields(self.questionnaire, shortcut.answers)
            found.append(Button(shortcut, json.dumps(fields), fields.items() <= given.items()))
        return found

    @property
    def is_long(self) -> bool:
        size = sum(len(control.choices) or 1 for control in self.all)
        return not self.shortcuts and size > CHOICES_IN_A_BAR


def _with_keys(control: Control, keyboard: Keyboard) -> Control:
    question = control.question
    if not (question.is_judgment or question.key):
        return replace(control, spare_keys={"": keyboard.take_for(question.name)})
    if not (lacking := [choice.word for choice in control.choices if not choice.key]):
        return control
    if question.type == "yes_no" and (keys := keyboard.take_neighbours()):
        return replace(control, spare_keys=dict(zip(lacking, keys, strict=False)))
    # "Unsure" and "None of these" choose first, or a long list would leave them nothing.
    lacking.sort(key=lambda word: word not in LIKELY_KEYS)
    spare = {word: keyboard.take_first(LIKELY_KEYS.get(word, DIGITS)) for word in lacking}
    return replace(control, spare_keys=spare)


def as_fields(questionnaire: Questionnaire, answers: Answers) -> Fields:
    """What the page sends for these answers."""
    controls = [Control(each) for each in questionnaire.questions if each.name in answers]
    fields = {each.name: each.words_for(answers[each.question.name]) for each in controls}
    return {name: words for name, words in fields.items() if words}
