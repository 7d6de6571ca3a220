"""Winnow's forms as Wiki Labels' widgets and messages."""

from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from labeling.forms.questions import Option, Question, Questionnaire
from labeling.wikilabels.form_messages import ENGLISH

Node = dict[str, Any]
Keys = dict[str, str]  # Each text's message key.

YES_AND_NO = [Option(True, gettext_noop("Yes")), Option(False, gettext_noop("No"))]


def as_wikilabels(name: str, questionnaire: Questionnaire) -> Node:
    """The `form` of `/forms/{name}/`. Wiki Labels has no place for keys, ties or shortcuts."""
    questionnaire = replace(questionnaire, shortcuts=[])
    keys = {text: f"message-{number}" for number, text in enumerate(_texts(questionnaire), 1)}
    fields = [_field(question, keys) for question in questionnaire.questions]
    if guide := _messages(keys, label=questionnaire.guide):
        fields.insert(0, {"class": "FieldLayout", "fieldWidget": {"class": "LabelWidget", **guide}})
    i18n = {
        language: {keys[text]: said for text, said in words.items() if text in keys}
        for language, words in _translations(questionnaire).items()
    }
    return {"name": name, "fields": fields, "i18n": i18n}


def _field(question: Question, keys: Keys) -> Node:
    return {
        "class": "FieldLayout",
        **_messages(keys, label=question.label, help=question.help),
        "fieldWidget": {"name": question.name, **_widget(question, keys)},
    }


def _widget(question: Question, keys: Keys) -> Node:
    match question.type:
        case "checkbox":
            return {"class": "CheckboxInputWidget"}
        case "text":
            options = {"multiline": question.multiline, "required": question.required}
            return {"class": "TextInputWidget", **options}
        case "multiple":
            meanings = [
                {"value": each.value, **_messages(keys, label=each.label, description=each.help)}
                for each in question.options
            ]
            return {"class": "SemanticsSelector", "meanings": meanings}
        case "choice" if isinstance(question.default, str):
            first = sorted(question.options, key=lambda each: each.value != question.default)
            listed = [{"data": each.value, **_messages(keys, label=each.label)} for each in first]
            return {"class": "DropdownInputWidget", "options": listed}
    items = [
        {"class": "ButtonOptionWidget", "data": each.value}
        | _messages(keys, label=each.label, title=each.help)
        for each in question.options or YES_AND_NO
    ]
    return {"class": "ButtonSelectWidget", "items": items}


def _messages(keys: Keys, **texts: str) -> Node:
    return {part: f"<{keys[text]}>" for part, text in texts.items() if text in keys}


def _texts(questionnaire: Questionnaire) -> list[str]:
    texts = [*questionnaire.wording(), *(each.label for each in YES_AND_NO)]
    return list(dict.fromkeys(filter(str.strip, texts)))


def _translations(questionnaire: Questionnaire) -> dict[str, dict[str, str]]:
    """The form's own, and whatever the interface's languages add."""
    texts = _texts(questionnaire)
    found = dict(questionnaire.translations)
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            yes_and_no = {each.label: translation.gettext(each.label) for each in YES_AND_NO}
            said = zip(questionnaire.wording(), questionnaire.localised().wording(), strict=True)
            found[language] = yes_and_no | {text: new for text, new in said if new != text}
    return found | {ENGLISH: {text: text for text in texts} | found[ENGLISH]}
