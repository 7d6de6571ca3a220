"""The mentors' page and the reception view, from imported files to pages and the API."""

import random
from dataclasses import replace
from datetime import UTC, datetime
from math import log

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse

from labeling.campaigns import summaries
from labeling.campaigns.setup import create_campaign
from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.imports.lists import import_labels, import_tasks
from labeling.judging import queue, reviews
from labeling.judging.labels import save_label
from labeling.learning.rounds import run_round_now
from labeling.learning.summing import keep_summaries
from labeling.models import Item, Message, Newcomer, Prediction, Role, Wiki
from labeling.models.newcomers import person_key
from labeling.newcomers import predicting
from labeling.newcomers.mentor_charts import density_outlines, dots, trends
from labeling.newcomers.reception import reception_in
from labeling.store import hiding
from learner.newcomers.betas import Betas
from tests.builders import eventful_history

SCORES = {"Ada": [0.05, 0.1, 0.08], "Bo <b>": [0.12, 0.2], "Cy": [0.3], "Vic": [0.9, 0.95, 0.8]}
EDITS = {"Ada": [2, 5, 6], "Bo <b>": [7, 10], "Cy": [11], "Vic": [3, 8, 12]}
THANKS, SCOLDING = "Thank you for the lovely article", "Quit that nonsense right now"


def row_of(name):
    return {"id": name, "user": name, "scores": SCORES[name], "rev_ids": EDITS[name]}


@pytest.fixture
def start(db):
    def start(form, name="", **options):
        options |= {"form_name": form, "questionnaire": BUILT_IN_FORMS[form]}
        return create_campaign(wiki="testwiki", name=name or form, **options)

    return start


@pytest.fixture
def jsonl(write_rows):
    return lambda rows: [write_rows(rows)]


@pytest.fixture
def newcomers(start, jsonl, make_campaign):
    authors = {rev_id: name for name, rev_ids in EDITS.items() for rev_id in rev_ids}
    make_campaign([replace(r, editor=authors.get(r.id, r.editor)) for r in eventful_history(12)])
    campaign = start("newcomer")
    seeds = [
        {
            "id": f"seed-{n}",
            "scores": [random.betavariate(*shape) for _ in "abc"],
            "goodfaith": good,
        }
        for n, (good, shape) in enumerate([(True, (2, 8)), (False, (6, 3))] * 8)
    ]
    import_labels(campaign, jsonl(seeds))
    import_tasks(campaign, jsonl(map(row_of, SCORES)))
    run_round_now(campaign)
    return campaign


@pytest.fixture
def messages(start, jsonl):
    campaign = start("message_tone")
    seeds = [
        {"id": f"seed-{n}", "text": f"{text} {n}", "tone": [tone]}
        for n, (text, tone) in enumerate([(THANKS, "praise"), (SCOLDING, "warning")] * 10)
    ]
    import_labels(campaign, jsonl(seeds))
    import_tasks(campaign, jsonl([{"id": "predicted", "text": f"{SCOLDING} today"}]))
    import_tasks(campaign, jsonl([{"id": "matched", "text": "{{welcome}} Read [[WP:NPOV]]."}]))
    for key, name in {
        "seed-0": "Ada",
        "seed-2": "Ada",
        "matched": "Ada",
        "predicted": "Cy",
    }.items():
        Message.objects.filter(item__tasks__data__id=key).update(receiver=person_key(name))
    run_round_now(campaign)
    return campaign


@pytest.fixture
def mentor(newcomers, join):
    return join(newcomers, "Mina", Role.MENTOR)


@pytest.fixture
def listed(mentor, client_of):
    def listed(**query):
        url = reverse("api-newcomers", args=[mentor.campaign_id])
        rows = client_of(mentor).get(url, query).json()["results"]
        return {row["id"]: row for row in rows if row["id"] in SCORES}

    return listed


def page_of(campaign, key):
    return reverse("newcomer", args=[campaign.pk, campaign.tasks.get(data__id=key).pk])


def test_newcomers_are_ranked_by_their_odds(listed):
    rows = listed()
    assert list(rows) == ["Ada", "Bo <b>", "Cy", "Vic"]
    assert rows["Ada"]["probability"] > 0.8 > 0.2 > rows["Vic"]["probability"]
    chance = rows["Cy"]["probability"]
    assert rows["Cy"]["log_odds"] == pytest.approx(log(chance / (1 - chance)))
    assert (rows["Ada"]["edits"], rows["Ada"]["scores"]) == (3, SCORES["Ada"])


def test_names_stay_text_and_link_to_a_known_wiki(mentor, client_of, listed):
    assert listed()["Ada"]["talk_url"] is None
    Wiki.objects.update(api_url="https://wiki.invalid/w/api.php")
    html = client_of(mentor).get(reverse("mentors", args=[mentor.campaign_id])).text
    assert "<bdi>Bo &lt;b&gt;</bdi>" in html
    assert 'href="https://wiki.invalid/w/index.php?title=User+talk%3ABo+%3Cb%3E"' in html
    assert html.count("<polyline") == 2


def test_a_persons_page_has_their_diffs(mentor, client_of):
    reply = client_of(mentor).get(page_of(mentor.campaign, "Vic"))
    assert [edit.is_reverted for edit in reply.context["edits"]] == [True, True, False]
    assert "LOL!!!!!!" in reply.text
    assert "Damage scores from 80% to 95%" in reply.text


def test_tones_say_what_they_rest_on(listed, messages):
    rows = listed()
    assert rows["Ada"]["tones"] == [
        {"tone": "praise", "basis": "people", "messages": 3},
        {"tone": "teaching", "basis": "template", "messages": 1},
    ]
    assert rows["Cy"]["tones"] == [{"tone": "warning", "basis": "model", "messages": 1}]
    assert rows["Vic"]["tones"] == []


def test_the_filter_keeps_good_faith_that_was_reverted_or_warned(listed, messages, mentor, join):
    Newcomer.objects.filter(item__tasks__data__id__in=["Bo <b>", "Vic"]).update(reverted_count=1)
    assert list(listed(needs_help="true")) == ["Bo <b>", "Cy"]
    reviewer = join(mentor.campaign, "Rita", Role.REVIEWER)
    for key, answer in {"Vic": True, "Cy": False}.items():
        task = mentor.campaign.tasks.get(data__id=key)
        reviews.decide_task(reviewer, task, {"goodfaith": answer})
    verdicts = {key: row["verdict"] for key, row in listed(needs_help="true").items()}
    assert verdicts == {"Bo <b>": None, "Vic": True}


def test_people_in_another_campaign_overrule_a_predicted_warning(listed, messages, start, jsonl):
    second = start("message_tone", "second")
    row = {"id": "predicted", "text": f"{SCOLDING} today", "tone": ["criticism"]}
    import_labels(second, jsonl([row]))
    run_round_now(second)
    assert listed()["Cy"]["tones"] == [{"tone": "criticism", "basis": "people", "messages": 1}]
    assert listed(needs_help="true") == {}


def test_a_task_in_hand_is_hidden_and_so_is_an_unfinished_verdict(mentor, listed, client_of):
    campaign = mentor.campaign
    campaign.labels_per_task = 2
    campaign.save(update_fields=["labels_per_task"])
    hand = queue.deal(mentor)
    assert len(hand) == len(SCORES)
    assert listed() == {}
    assert client_of(mentor).get(page_of(campaign, "Ada")).status_code == 404
    save_label(mentor, hand[0], {"goodfaith": True})
    assert [(row["task"], row["verdict"]) for row in listed().values()] == [(hand[0], None)]


def test_so_is_the_same_person_in_another_campaign(listed, start, jsonl, join):
    second = start("newcomer", "second")
    import_tasks(second, jsonl([row_of("Ada")]))
    queue.deal(join(second, "Mina"))
    assert list(listed()) == ["Bo <b>", "Cy", "Vic"]


def test_so_is_an_edit_of_a_session_in_hand(mentor, start, jsonl, join, client_of):
    sessions = start("damaging_and_goodfaith", view="MultiDiffToPrevious")
    import_tasks(sessions, jsonl([{"rev_ids": EDITS["Vic"][:2]}]))
    queue.deal(join(sessions, "Mina"))
    assert len(client_of(mentor).get(page_of(mentor.campaign, "Vic")).context["edits"]) == 1


def test_a_message_in_hand_gives_no_tone(mentor, listed, messages, join):
    queue.deal(join(messages, "Mina"))
    assert listed()["Cy"]["tones"] == []


def test_erased_items_vanish_at_once(mentor, listed, messages, client_of):
    page = page_of(mentor.campaign, "Vic")
    hiding.erase(Item.objects.filter(tasks__data__id__in=["Vic", "predicted"]))
    assert list(listed()) == ["Ada", "Bo <b>", "Cy"]
    assert listed()["Cy"]["tones"] == []
    assert client_of(mentor).get(page).status_code == 404
    assert reception_in(messages).overall.messages == 21


@pytest.mark.parametrize(("role", "reads"), [(None, False), ("volunteer", False), ("mentor", True)])
def test_only_its_own_mentors_read_a_message(mentor, messages, join, client_of, role, reads):
    if role:
        join(messages, "Mina", role)
    html = client_of(mentor).get(page_of(mentor.campaign, "Ada")).text
    assert "Praise or thanks" in html
    assert (THANKS in html) == reads


def test_each_page_needs_a_mentor_and_its_own_kind(newcomers, messages, join, client_of):
    statuses = {}
    for campaign in (newcomers, messages):
        for role in (Role.VOLUNTEER, Role.MENTOR):
            client = client_of(join(campaign, role, role))
            statuses[campaign.kind, role] = [
                client.get(reverse(route, args=[campaign.pk])).status_code
                for route in ("mentors", "api-newcomers", "reception", "api-reception", "quality")
            ]
    assert statuses == {
        ("newcomer", "volunteer"): [403] * 5,
        ("newcomer", "mentor"): [200, 200, 404, 404, 403],
        ("message", "volunteer"): [403] * 5,
        ("message", "mentor"): [404, 404, 200, 200, 403],
    }


def test_empty_campaigns_say_what_to_do(start, join, client_of):
    for form, route, words in [
        ("newcomer", "mentors", "No ranking yet"),
        ("message_tone", "reception", "No tones yet"),
    ]:
        run_round_now(campaign := start(form))
        client = client_of(join(campaign, role=Role.MENTOR))
        assert words in client.get(reverse(route, args=[campaign.pk])).text


def test_a_large_pool_catches_up_over_rounds(newcomers, monkeypatch):
    asked, stored = [], []
    monkeypatch.setattr(predicting, "TASKS_PER_ROUND", 8)
    monkeypatch.setattr(predicting, "request_round", asked.append)
    Prediction.objects.all().delete()
    for _round in range(3):
        run_round_now(newcomers)
        stored.append((Prediction.objects.count(), len(asked)))
    assert stored == [(8, 1), (16, 2), (20, 2)]


def test_kept_lists_serve_mentors_without_the_erased(newcomers, messages, listed, monkeypatch):
    def shown():
        return list(listed()), list(listed(needs_help=True)), reception_in(messages)

    monkeypatch.setattr(summaries, "MANY", 3)
    for campaign in (newcomers, messages):
        campaign.summaries.all().delete()
    live = shown()
    keep_summaries(newcomers)
    keep_summaries(messages)
    assert {"in_order", "in_need"} <= {each.name for each in newcomers.summaries.all()}
    assert shown() == live
    assert "Cy" in live[1]
    newcomers.tasks.filter(data__id="Cy").update(state="withdrawn")
    assert "Cy" not in listed() | listed(needs_help=True)


def test_other_kinds_store_nothing(campaign):
    run_round_now(campaign)
    assert not Prediction.objects.exists()


def test_reception_is_weighted_and_only_about_newcomers(messages, join, client_of):
    Message.objects.update(receiver_edits=51)
    for key, month, namespace, edits in [
        ("seed-0", 1, 0, 50),
        ("seed-1", 1, 0, None),
        ("matched", 4, 2, 1),
    ]:
        Message.objects.filter(item__tasks__data__id=key).update(
            timestamp=datetime(2020, month, 9, tzinfo=UTC),
            namespace=namespace,
            receiver_edits=edits,
        )
    messages.tasks.filter(data__id="seed-1").update(pool_probability=1 / 3)
    run_round_now(messages)
    client = client_of(join(messages, role=Role.MENTOR))
    found = client.get(reverse("api-reception", args=[messages.pk])).json()
    assert found["overall"] == {
        "messages": 3,
        "tones": {"praise": 0.4, "teaching": 0.2, "criticism": 0, "warning": 0.6},
        "bases": {"people": 0.8, "template": 0.2, "model": 0, "unknown": 0},
    }
    warnings = {each["start"]: each["mix"]["tones"]["warning"] for each in found["periods"]}
    assert warnings == {"2020-01-01": 0.75, "2020-04-01": 0}
    places = [(each["name"], each["mix"]["messages"]) for each in found["namespaces"]]
    assert places == [("Articles", 2), ("2", 1)]
    columns = trends(reception_in(messages))[-1].columns
    assert [(each.x, each.height) for each in columns] == [("3.00", "75.0"), ("78.00", "1.0")]


@pytest.mark.parametrize(
    ("year", "names"),
    [(2021, ["2020-06", "2021-06"]), (2022, ["2020-Q2", "2022-Q2"]), (2026, ["2020", "2026"])],
)
def test_periods_lengthen_with_the_span(messages, year, names):
    for key, sent in {"seed-0": 2020, "seed-1": year}.items():
        Message.objects.filter(item__tasks__data__id=key).update(
            timestamp=datetime(sent, 6, 30, tzinfo=UTC)
        )
    run_round_now(messages)
    assert [period.name for period in reception_in(messages).periods] == names


def test_plots_stay_in_their_frame():
    for outline in density_outlines(Betas((0.2, 5), (5, 0.2), 0)):
        heights = [float(point.split(",")[1]) for point in outline.split()]
        assert (min(heights), max(heights)) == (0, 100)
    assert dots([0, 1, None, *[0.501, 0.499] * 3000]) == [0, 50, 100]


def test_the_pages_are_accessible_and_fit_a_phone(
    browser, live_server, mentor, messages, join, client_of
):
    join(messages, "Mina", Role.MENTOR)
    Message.objects.update(timestamp=datetime(2020, 1, 1, tzinfo=UTC))
    run_round_now(messages)
    session = client_of(mentor).cookies.values()
    cookies = [{"name": each.key, "value": each.value, "url": live_server.url} for each in session]
    with browser.new_context(viewport={"width": 390, "height": 800}, color_scheme="dark") as phone:
        phone.add_cookies(cookies)
        page = phone.new_page()
        for path in (
            reverse("mentors", args=[mentor.campaign_id]),
            page_of(mentor.campaign, "Ada"),
            reverse("reception", args=[messages.pk]),
        ):
            reply = page.goto(live_server.url + path)
            assert (reply.status, reply.url) == (200, live_server.url + path)
            assert page.evaluate("document.documentElement.scrollWidth") == 390
            results = Axe().run(page)
            assert not results.violations_count, results.generate_report()


def test_a_tone_with_no_model_gets_no_share(messages, join, client_of):
    client = client_of(join(messages, role=Role.MENTOR))
    page = client.get(reverse("reception", args=[messages.pk]))
    assert page.context["unlearned"] == ["teaching", "criticism"]
    assert page.text.count("</h3> <strong>") == 2
