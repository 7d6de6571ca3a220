"""Reading a form, whether Winnow's or Wiki Labels', and the labels that were made with it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast

import msgspec
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms import notation
from labeling.forms.questions import MAX_TEXT_LENGTH, Answer, Answers, Question, Questionnaire
from labeling.support.characters import UNSTORABLE
from labeling.wikilabels.form_messages import Messages, Wording
from labeling.wikilabels.form_questions import questionnaire_of
from labeling.wikilabels.form_repairs import Repairs, repair
from labeling.wikilabels.form_widgets import Layout

MAX_REPLY_BYTES = 2_000_000  # A reply holds every translation.


class Outline(msgspec.Struct):
    fields: Any = None


class Definition(msgspec.Struct):
    fields: list[Any]
    i18n: dict[str, dict[str, Any]] | None = None


@dataclass(frozen=True)
class ReadForm:
    questionnaire: Questionnaire
    notes: list[str] = field(default_factory=list)  # What was changed or left out, and why.
    repairs: Repairs = field(default_factory=Repairs)

    def translate(self, data: Mapping[str, object]) -> Answers:
        """What a Wiki Labels label's `data` meant, as answers to this form."""
        repairs = self._repairs_for(data)
        return {
            question.name: _nearest_answer(question, repairs.meaning(question.name, data))
            for question in self.questionnaire.questions
        }

    def unread(self, data: object, answers: Answers) -> list[str]:
        """The questions that a label answered in a way that this form does not know."""
        if None not in answers.values() or not isinstance(data, dict):
            return []
        repairs, unsure = self._repairs_for(data), (x for x in answers if answers[x] is None)
        return [name for name in unsure if repairs.meaning(name, data) not in (None, "")]

    def _repairs_for(self, data: Mapping[str, object]) -> Repairs:
        """A label with a name that Winnow gave was made here, and is right as it stands."""
        return Repairs() if data.keys() & self.repairs.renamed else self.repairs


def read_form(text: bytes, translations: Messages | None = None) -> ReadForm:
    """From Winnow's YAML, Wiki Labels' YAML with its messages, or a reply of `/forms/{name}/`."""
    try:
        if (definition := _wikilabels_definition(text)) is None:
            return ReadForm(Questionnaire.from_yaml(text))
        return _read_widgets(definition.fields, {**(definition.i18n or {}), **(translations or {})})
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise Refusal(_("This is not a valid form: %s") % error) from error


def _nearest_answer(question: Question, value: object) -> Answer:
    if question.type == "text" and isinstance(value, str):
        return UNSTORABLE.sub("", value)[:MAX_TEXT_LENGTH]
    if question.type in {"yes_no", "checkbox"} and value in (0, 1):  # As SQL writes them.
        return bool(value)
    if question.type == "multiple" and value != []:
        return [option.value for option in question.chosen(value)] or None
    if question.type == "choice":  # Nobody chose a dropdown's default by saying something else.
        return cast(Answer, value) if question.allows(value) else None
    return question.clean(value) if question.allows(value) else question.blank


def _wikilabels_definition(text: bytes) -> Definition | None:
    match _parse(text):
        case {"form": {"fields": _fields} as form} | ({"fields": _fields} as form):
            return msgspec.convert(form, Definition)
    return None


def _parse(text: bytes) -> object:
    notation.check_size(len(text), MAX_REPLY_BYTES)
    with suppress(msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(text)
    # Winnow's reader refuses YAML that would swell, but does not keep the types of its values.
    outline = notation.read(text, Outline)
    return None if outline.fields is None else msgspec.yaml.decode(text)


def _read_widgets(widgets: list[Any], messages: Messages) -> ReadForm:
    layout = Layout(Wording(messages))
    layout.add(widgets, {}, {})
    notes = [
        _("A widget that Winnow lacks is left out: %s.") % f"{widget.kind} {widget.name}".strip()
        for widget in layout.unsupported
    ]
    if not layout.fields:
        raise Refusal(" ".join([_("This form asks nothing."), *notes]))
    if missing := ", ".join(sorted(layout.wording.missing)):
        notes.append(_("Messages are missing, so names stand in for labels: %s.") % missing)
    repairs = repair(layout.fields)
    # Only decoding checks a struct's constraints.
    questionnaire = msgspec.convert(msgspec.to_builtins(questionnaire_of(layout)), Questionnaire)
    return ReadForm(questionnaire, repairs.notes + notes, repairs)
