"""Every answer has a key, whether or not its form gives it one."""

import pytest
from django.utils import translation

from labeling.forms.built_in import built_in_form, built_in_names
from labeling.forms.controls import Controls
from labeling.forms.questions import Questionnaire
from labeling.forms.validity import RESERVED_KEYS
from tests.forms import EVERY_TYPE, form_of, options

KEYLESS = Questionnaire.from_yaml(b"""
questions:
  - {name: spam, label: Spam}
  - {name: size, label: Size, type: choice, options: [{value: a, label: A}, {value: b, label: B}]}
  - {name: odd, label: Odd, type: checkbox}
  - {name: why, label: Why, type: text}
shortcuts:
  - {label: Fine, answers: {spam: false, size: a}}
""")


def keys_of(form):
    controls = Controls(form.localised())
    asked = controls.extras if controls.sole else controls.all
    answers = [answer for each in asked for answer in each.choices or [each]]
    return [each.key for each in (*controls.shortcuts, *answers)]


@pytest.mark.parametrize("form", [*map(built_in_form, built_in_names()), EVERY_TYPE, KEYLESS])
def test_each_answer_has_its_own_key_in_every_language(form):
    keys = keys_of(form)
    assert len(set(keys) - {"", *RESERVED_KEYS}) == len(keys)
    with translation.override("de"):
        assert keys_of(form) == keys


def test_spare_keys_are_the_likely_ones():
    assert "".join(keys_of(built_in_form("message_tone"))) == "1234nu"
    assert "".join(keys_of(KEYLESS)) == "1qwe23uoh"


def test_a_shortcut_for_a_sole_answer_is_its_only_button():
    form = Questionnaire.from_yaml(
        b"{questions: [{name: q, label: Q}], shortcuts: [{label: Sure, answers: {q: true}}]}"
    )
    buttons = [(each.label, each.key) for each in Controls(form).shortcuts]
    assert buttons == [("Sure", "1"), ("No", "w"), ("Unsure", "e")]


def test_a_list_longer_than_the_keyboard_leaves_keys_for_none_and_unsure():
    keys = keys_of(form_of(f"type: multiple, {options(*range(40))}"))
    assert (keys[-2:], keys.count("")) == (["n", "u"], 9)
