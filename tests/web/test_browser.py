"""What only a browser shows: keys, the outbox, and the page without JavaScript."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from labeling.learning.rounds import run_round_now
from labeling.models import Assignment, Label, Role
from tests.browsing import PHONE, SAVES, answer, follow, intercepted, saved, shown
from tests.builders import Rev
from tests.volunteers import GOOD, MISTAKE, VANDALISM, work
from tests.waiting import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def page(open_page, volunteer):
    return open_page(volunteer)


def test_each_key_gives_its_answers(page):
    expected = {
        answer(page, "1"): GOOD,
        answer(page, "2"): MISTAKE,
        answer(page, "3"): VANDALISM,
        answer(page, "Enter", "q", "Enter"): {"damaging": True, "goodfaith": None},
        answer(page, "e", "O", "Enter"): {"damaging": None, "goodfaith": False},
    }
    skipped = answer(page, "s")
    assert saved(page) == expected
    assert Assignment.objects.get(task=skipped).state == "skipped"
    expect(page.locator("#progress")).to_contain_text("5 judged")


def test_keys_work_on_other_layouts(page):
    first = shown(page)
    page.dispatch_event("body", "keydown", {"key": '"', "code": "Digit3"})
    second = shown(page)
    page.dispatch_event("body", "keydown", {"key": "ы", "code": "KeyS"})
    assert saved(page) == {first: VANDALISM}
    assert shown(page) != second


def test_a_held_key_or_a_double_click_counts_once(page):
    first = shown(page)
    for _ in range(8):
        page.keyboard.down("1")
    page.keyboard.up("1")
    second = shown(page)
    page.get_by_role("button", name="Vandalism").dblclick()
    assert saved(page) == {first: GOOD, second: VANDALISM}


def test_help_opens_and_no_key_answers_behind_it(page):
    first = answer(page, "?", "1")
    expect(page.locator("#help")).to_contain_text("Damage done on purpose")
    expect(page.locator("#help")).to_be_visible()
    page.keyboard.press("Escape")
    assert (shown(page), saved(page)) == (first, {})


def test_going_back_corrects_an_answer_even_after_a_reload(page):
    first, second, third = answer(page, "1"), answer(page, "1"), answer(page, "b", "b")
    assert shown(page) == first
    expect(page.locator("[aria-current=true]")).to_contain_text("Good")
    answer(page, "3")
    assert (shown(page), saved(page)) == (third, {first: VANDALISM, second: GOOD})

    page.reload()
    held = []
    with intercepted(page, held.append, "**/back/*"):
        answer(page, "b", "3", "b", "b")  # The early "3" must not land on the unanswered edit.
        wait_for(lambda: page.evaluate("1") and held)  # Handlers run only while Playwright does.
    held[0].continue_()
    expect(page.locator("#status")).to_have_text("There is nothing earlier.")
    assert answer(page, "2") == first
    assert (shown(page), saved(page)) == (third, {first: MISTAKE, second: GOOD})


def test_scrolling_by_keyboard_answers_nothing(page):
    first = shown(page)
    page.get_by_role("button", name="Vandalism").click()
    second = answer(page, "Space", "w", "i", "Enter", "ArrowDown", "Enter")
    assert saved(page) == {first: VANDALISM, second: GOOD}


def test_the_next_edit_needs_no_reply_from_the_server(page):
    held = []
    page.route(SAVES, lambda route: held.append(route))
    assert len({answer(page, "1") for _ in range(4)}) == 4
    assert not Label.objects.exists()


@pytest.mark.parametrize("failure", ["lost", "server error", "portal", "reply lost"])
def test_a_failed_save_is_shown_and_retried(page, failure):
    def fail(route):
        if failure == "reply lost":
            route.fetch()
        if failure.endswith("lost"):
            route.abort()
        else:
            route.fulfill(status=200 if failure == "portal" else 502, body="<p>Wi-Fi login</p>")

    with intercepted(page, fail):
        expected = {answer(page, "3"): VANDALISM, answer(page, "1"): GOOD}
        expect(page.locator("#alert-unsaved")).to_be_visible()
    assert saved(page) == expected
    assert Label.objects.count() == 2
    expect(page.locator("#alert-unsaved")).to_be_hidden()
    expect(page.locator("body")).not_to_contain_text("Wi-Fi login")


def test_unsaved_answers_survive_a_reload_and_are_not_asked_again(page):
    with intercepted(page):
        expected = {answer(page, "3"): VANDALISM, answer(page, "2"): MISTAKE}
        page.reload()
        assert shown(page) not in expected
    assert saved(page) == expected


def test_unsaved_answers_survive_an_expired_sign_in(page, volunteer):
    Session.objects.all().delete()
    expected = {answer(page, "3"): VANDALISM}
    volunteer.user.set_password("tern-gull-9")
    volunteer.user.save()
    follow(page.locator("#alert-signed-out a"))
    page.fill("[name=username]", "Vera")
    page.fill("[name=password]", "tern-gull-9")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert saved(page) == expected


def test_a_phone_that_slept_keeps_its_answer_and_drops_what_others_took(
    make_campaign, join, open_page
):
    campaign = make_campaign(5)
    phone = open_page(join(campaign), **PHONE)
    phone.context.set_offline(True)
    first = shown(phone)
    phone.get_by_role("button", name="Vandalism").tap()
    expect(phone.locator("#alert-unsaved")).to_be_visible()
    Assignment.objects.update(expires_at="2020-01-01T00:00Z")
    open_page(join(campaign, "Wim"))
    phone.context.set_offline(False)
    assert saved(phone) == {first: VANDALISM}
    expect(phone.locator(".card")).to_have_count(2)  # The one answered, and the one being read.


def test_two_tabs_move_together(page):
    other = page.context.new_page()
    other.goto(page.url)
    assert shown(other) == shown(page)
    expected = {}
    for tab in [page, other] * 5:
        wait_for(lambda tab=tab: shown(tab) not in expected)
        expected[answer(tab, "1")] = GOOD
    assert saved(page) == expected
    assert Label.objects.count() == 10


def test_the_end_is_explained_and_can_be_stepped_back_from(make_campaign, join, open_page):
    page = open_page(join(make_campaign(1)))
    only = answer(page, "1", "1")
    expect(page.locator("#idle")).to_contain_text("All done")
    page.keyboard.press("b")
    answer(page, "3")
    assert saved(page) == {only: VANDALISM}


LONG = "".join(f"Sentence {n} is about terns. " for n in range(2000))


def test_a_blanked_page_is_short_and_expands(make_campaign, join, open_page):
    page = open_page(join(make_campaign([Rev(2, LONG, parent=1), Rev(3, "")])))
    card = page.locator(".card")
    expect(card).to_contain_text("Page blanked")
    expect(card).not_to_contain_text("Sentence 1000 ")
    page.keyboard.press("x")
    expect(card).to_contain_text("Sentence 1000 ")


def test_side_by_side_on_a_desktop_and_inline_on_a_phone(make_campaign, join, open_page):
    member = join(make_campaign([Rev(2, "Terns fly.", parent=1), Rev(3, f"Terns {'z' * 300}.")]))
    for options, column in [({}, ".old"), (PHONE, ".new")]:
        page = open_page(member, **options)
        expect(page.locator("del:visible")).to_have_text("fly")
        expect(page.locator(f"{column} del")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_without_javascript(volunteer, open_page):
    page = open_page(volunteer, java_script_enabled=False)

    def click(name, role="button"):
        task_id = shown(page)
        follow(page.get_by_role(role, name=name, exact=True))
        return task_id

    first, second = click("Good"), click("Skip")
    page.get_by_text("Answer one by one").first.click()
    page.check("[name=answer-damaging][value=yes]")
    third = click("Save")
    click("Back", "link")
    assert [click("Back", "link"), click("Back", "link"), click("Vandalism")] == [
        third,
        second,
        first,
    ]
    assert dict(Label.objects.current().values_list("task", "answers")) == {
        first: VANDALISM,
        third: {"damaging": True, "goodfaith": None},
    }


def test_the_dashboard_follows_the_slider_and_new_rounds(make_campaign, join, open_page):
    member = join(make_campaign(500, audit_share=0.6), role=Role.REVIEWER)
    work(member, 130)
    run_round_now(member.campaign)
    page = open_page(member)
    page.goto(page.url.replace("/label/", "/quality/"))
    page.locator("#threshold").fill("23")
    expect(page.locator(".lead")).to_contain_text("At a score of 0.23, review")
    run_round_now(member.campaign)
    expect(page.locator(".note")).to_contain_text("Round 2,")
    expect(page.locator(".lead")).to_contain_text("At a score of 0.23, review")
