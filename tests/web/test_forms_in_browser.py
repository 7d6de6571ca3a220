"""Every type of question by keyboard, by touch and without JavaScript."""

from urllib.parse import urljoin

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.forms.files import load_form
from labeling.forms.questions import Questionnaire
from labeling.models import Label, Role
from tests.browsing import PHONE, answer, follow, intercepted, saved, shown

pytestmark = pytest.mark.django_db(transaction=True)

NO_FACTS = dict.fromkeys(
    ["information-added", "information-modified", "information-removed"], False
)
# What Wiki Labels stores for each deployed form, but for draft_notability's defects.
STORED = {
    "article_topic": {"academic": True, "pop_culture": False, "notes": "sbx 1"},
    "damaging_and_goodfaith": {"damaging": True, "goodfaith": False, "unsure": True},
    "draft_notability": {"choose-guideline": "film", "notes": "A short", "is-notable": True},
    "draft_quality": {"firstpass": "spam", "interesting": True},
    "edit_type": NO_FACTS
    | {"semantic_labels": ["pov", "wikify"], "information-added": True, "notes": "one\ntwo"},
    "item_quality": {"item_quality": "B"},
    "nl_articlequality": {"item_quality": "E"},
    "toxicity": {"detox": "natural"},
    "unsourced_statements": {
        "citation_needed": "none",
        "notes-true": "true-8",
        "notes-false": "false-empty",
        "notes": "A quotation",
    },
    "wp10": {"wp10": "Start"},
}
ONE_KEY = {"draft_quality", "item_quality", "nl_articlequality", "toxicity", "wp10"}
GRADE = b"""
questions:
  - {name: grade, label: Grade, type: choice, options: [{value: 1, label: Fine, key: "1"}, {value: none, label: Poor, key: "2"}]}
  - {name: odd, label: Odd, type: checkbox, key: o}
  - {name: why, label: Why, type: text, key: w}
"""  # noqa: E501
TOPICS = b"""
questions:
  - {name: topics, label: Topics, type: multiple, options: [{value: art, label: Art, key: a}, {value: law, label: Law, key: l}]}
  - {name: why, label: Why, type: text, key: w, multiline: true, required: true}
"""  # noqa: E501


@pytest.fixture
def start(make_campaign, join, open_page):
    def start(form, role=Role.VOLUNTEER, **options):
        questionnaire = Questionnaire.from_yaml(form) if isinstance(form, bytes) else form
        return open_page(join(make_campaign(6, questionnaire=questionnaire), role=role), **options)

    return start


def write(page, key, text):
    page.keyboard.press(key)
    page.keyboard.type(text)


def give(page, question, wanted):
    """By the keys that the form has."""
    if question.type == "text":
        write(page, question.key, wanted)
        page.keyboard.press("Escape")
    elif question.type == "checkbox":
        answer(page, *question.key * wanted)
    elif question.type == "yes_no":
        answer(page, question.keys[not wanted])
    else:
        answer(page, *(option.key for option in question.chosen(wanted)))


def test_the_ten_deployed_forms_store_what_wiki_labels_did(corpus, start, make_campaign, join):
    paths = sorted((corpus / "wikilabels/forms").glob("*.yaml"))
    assert [path.stem for path in paths] == list(STORED)
    page = start(GRADE)
    for path in paths:
        form, wanted = load_form(str(path))[1].questionnaire, STORED[path.stem]
        campaign = join(make_campaign(2, questionnaire=form)).campaign
        page.goto(urljoin(page.url, reverse("label", args=[campaign.pk])))
        task_id = shown(page)
        for question in sorted(form.questions, key=lambda question: question.is_judgment):
            give(page, question, wanted[question.name])
        if path.stem not in ONE_KEY:
            page.keyboard.press("Enter")
        assert saved(page).get(task_id) == wanted, path.stem


def test_one_key_saves_with_ticks_and_notes_and_can_be_retouched(start):
    page = start(GRADE)
    write(page, "w", "s1b?")
    first = answer(page, "Enter", "o", "2")
    second = answer(page, "1")
    expected = {
        first: {"grade": "none", "odd": True, "why": "s1b?"},
        second: {"grade": 1, "odd": False, "why": ""},
    }
    assert saved(page) == expected
    page.reload()
    answer(page, "b", "b")
    expect(page.get_by_role("textbox", name="Why")).to_have_value("s1b?")
    answer(page, "o", "w", "End", "!", "Enter")
    assert saved(page) == expected | {first: {"grade": "none", "odd": False, "why": "s1b?!"}}


def test_spare_keys_answer_what_the_form_gives_no_key(start):
    page = start(BUILT_IN_FORMS["message_tone"])
    expect(page.locator("#controls label", has_text="Unsure").locator("kbd")).to_have_text("U")
    none, unsure = answer(page, "1", "n", "Enter"), answer(page, "u", "Enter")
    assert saved(page) == {none: {"tone": []}, unsure: {"tone": None}}


def test_ticks_outlast_a_lost_connection_and_a_required_note_is_asked_for(start):
    page = start(TOPICS, **PHONE)
    with intercepted(page):
        first = answer(page, "a", "l", "Enter")
        assert shown(page) == first
        page.keyboard.type("Both\nfit")
        page.keyboard.press("Control+Enter")
        expect(page.locator("#alert-unsaved")).to_be_visible()
        for label in ("Art", "None of these"):
            page.get_by_label(label).tap()
            expect(page.get_by_label(label)).to_be_checked()
        page.get_by_role("textbox", name="Why").fill("Neither")
        second = shown(page)
        page.get_by_role("button", name="Save").tap()
        expect(page.locator(f'.card[data-task="{second}"]')).to_be_hidden()
        page.reload()
    assert saved(page) == {
        first: {"topics": ["art", "law"], "why": "Both\nfit"},
        second: {"topics": [], "why": "Neither"},
    }


def test_without_javascript_enter_in_a_note_gives_no_verdict_and_loses_nothing(start):
    page = start(GRADE, java_script_enabled=False)
    page.get_by_label("Odd").check()
    page.get_by_role("textbox", name="Why").fill("Thin")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("#alert-refused")).to_contain_text("Answer at least one")
    follow(page.get_by_role("button", name="Poor"))
    assert Label.objects.get().answers == {"grade": "none", "odd": True, "why": "Thin"}


def test_the_editor_previews_while_typing(start):
    page = start(GRADE, Role.ADMIN)
    page.goto(page.url.replace("/label/", "/form/"))
    page.get_by_label("Form", exact=True).fill("questions: []")
    expect(page.locator("#preview")).to_contain_text("not a valid form")
    page.get_by_label("Form", exact=True).fill(TOPICS.decode())
    expect(page.locator("#preview").get_by_label("Law")).to_be_visible()
