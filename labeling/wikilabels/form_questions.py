"""Winnow's questions for Wiki Labels' fields."""

from typing import cast

from msgspec.structs import replace

from labeling.forms.built_in import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.forms.questions import Answers, Option, Question, Questionnaire, Shortcut, Value
from labeling.wikilabels.form_keys import with_keys
from labeling.wikilabels.form_messages import Wording, join
from labeling.wikilabels.form_repairs import is_yes_no, said
from labeling.wikilabels.form_widgets import Choice, Field, Layout, as_text

BLANK_LABEL = "—"


def questionnaire_of(layout: Layout) -> Questionnaire:
    wording = layout.wording
    questions, shortcuts = _with_damage_hints([_question(f, wording) for f in layout.fields])
    guide = wording.use(join("\n", *layout.guide))
    return Questionnaire(
        questions=with_keys(questions, shortcuts),
        shortcuts=shortcuts,
        guide=guide,
        translations=wording.translations,
    )


def _question(asked: Field, wording: Wording) -> Question:
    unlabelled = asked.name.replace("_", " ").replace("-", " ").capitalize()
    if is_yes_no(asked):
        yes = next(choice for choice in asked.choices if choice.value)
        # Buttons such as "Damaging" and "Not damaging" say what yes means.
        label = asked.label if said(yes) else join(": ", asked.label, yes.label)
        return Question(
            name=asked.name,
            label=wording.use(label) or unlabelled,
            help=wording.use(asked.help or yes.help),
        )
    options = [_option(choice, wording) for choice in asked.choices]
    return Question(
        name=asked.name,
        label=wording.use(asked.label) or unlabelled,
        type=asked.type,
        help=wording.use(asked.help),
        options=options,
        default=options[0].value if options and asked.starts_on_first else None,
        multiline=asked.multiline and asked.type == "text",
        required=asked.required and asked.type == "text",
    )


def _option(choice: Choice, wording: Wording) -> Option:
    unlabelled = as_text(choice.value) if choice.message else BLANK_LABEL
    return Option(
        value=cast(Value, choice.value),  # Fractions have been replaced.
        label=wording.use(choice.label) or unlabelled,
        help=wording.use(choice.help),
    )


def _with_damage_hints(questions: list[Question]) -> tuple[list[Question], list[Shortcut]]:
    """A form that asks what Winnow's default asks gains its ties, revert hints and shortcuts."""
    default = BUILT_IN_FORMS[DEFAULT_FORM]
    ours = {question.name: question for question in default.questions}
    if not ours.keys() <= {question.name for question in questions if question.type == "yes_no"}:
        return questions, []
    hinted = [
        replace(ours[q.name], label=q.label, help=q.help) if q.name in ours else q
        for q in questions
    ]
    if any(q.options or q.required for q in questions):  # One key would skip a real question.
        return hinted, []
    blank: Answers = {q.name: False if q.type == "checkbox" else None for q in questions}
    return hinted, [replace(each, answers=blank | each.answers) for each in default.shortcuts]
