import json
import re

import pytest
from django.urls import reverse

from labeling.judging import queue
from labeling.models import Label, Task
from tests.builders import Rev
from tests.volunteers import VANDALISM, work

HTMX = {"HX-Request": "true"}


def post(client, member, task_id, headers=HTMX, **fields):
    data = {"task": task_id, "volunteer": member.user_id, **fields}
    return client.post(reverse("answer", args=[member.campaign_id]), data, headers=headers)


def cards(response):
    return [int(pk) for pk in re.findall(r'data-task="(\d+)"', response.text)]


def test_an_answer_brings_only_the_cards_that_the_page_lacks(volunteer, client_of):
    client = client_of(volunteer)
    hand = cards(client.get(reverse("label", args=[volunteer.campaign_id])))
    for _ in range(10):
        task_id = hand.pop(0)
        response = post(client, volunteer, task_id, shortcut=2, have=" ".join(map(str, hand)))
        hand += cards(response)
        assert hand == json.loads(response["Winnow-Receipt"])
        assert len(hand) > queue.REFILL_AT
    assert [label.answers for label in Label.objects.all()] == [VANDALISM] * 10


def test_the_page_counts_ones_own_labels_apart_from_the_others(volunteer, join, client_of):
    client, page = client_of(volunteer), reverse("label", args=[volunteer.campaign_id])
    work(volunteer, 2)
    assert "by others" not in client.get(page).text
    work(join(volunteer.campaign, "Wim"), 3)
    reply = post(client, volunteer, queue.deal(volunteer)[0], shortcut=0).text
    assert "<strong>3</strong> judged" in reply
    assert ">3 by others<" in reply


@pytest.mark.parametrize(
    "fields",
    [{}, {"shortcut": 3}, {"shortcut": -1}, {"answer-damaging": "maybe"}, {"save_id": "x"}],
)
@pytest.mark.parametrize("headers", [HTMX, {}])
def test_a_bad_answer_is_refused(volunteer, client_of, fields, headers):
    response = post(client_of(volunteer), volunteer, queue.deal(volunteer)[0], headers, **fields)
    assert (response.status_code, Label.objects.count()) == (400, 0)


def test_an_answer_is_not_credited_to_whoever_signed_in_since(make_campaign, join, client_of):
    campaign = make_campaign(1, labels_per_task=2)
    vera, wim = join(campaign), join(campaign, "Wim")
    assert queue.deal(vera) == queue.deal(wim)
    response = post(client_of(wim), vera, queue.deal(vera)[0], shortcut=0)
    assert (response.status_code, Label.objects.count()) == (401, 0)


def test_an_answer_needs_the_csrf_token(volunteer, client_of):
    client = client_of(volunteer, enforce_csrf_checks=True)
    assert post(client, volunteer, queue.deal(volunteer)[0], shortcut=0).status_code == 403


def test_another_persons_task_cannot_be_seen(campaign, volunteer, join, client_of):
    theirs = queue.deal(join(campaign, "Wim"))[0]
    response = client_of(volunteer).get(reverse("revisit", args=[campaign.pk, theirs]))
    assert response.status_code == 404


def test_the_page_is_blind(make_campaign, join, client_of):
    history = [
        Rev(770001, "Terns.", "Ada Lovelace"),
        Rev(770002, "Terns. Mallory was here [[User:Mallory]]", "Mallory", "by Mallory"),
        Rev(770003, "Terns.", "192.0.2.77", "rv mallory, back to Ada Lovelace"),
    ]
    campaign = make_campaign(history, labels_per_task=2)
    work(join(campaign, "Wim"))
    client, url = client_of(join(campaign)), reverse("label", args=[campaign.pk])
    page = client.get(url, headers=HTMX).text
    assert "was here" in page
    for secret in ("mallory", "lovelace", "192.0.2", "77000", "2020", "revert", "audit", "wim"):
        assert secret not in page.lower()

    Task.objects.update(split="audit", verdict=VANDALISM)
    assert client.get(url, headers=HTMX).text == page


def test_wiki_text_stays_text(make_campaign, join, client_of):
    attack = '<img src=x onerror="alert(1)">'
    old = f"== {attack} ==\n{attack}\n{attack} a\n"
    campaign = make_campaign([Rev(1, old), Rev(2, f"{old[:-2]}{attack * 99}", summary=attack)])
    response = client_of(join(campaign)).get(reverse("label", args=[campaign.pk]))
    assert "&lt;img src=x" in response.text
    assert "<img src=x" not in response.text
    assert "default-src 'self'" in response["Content-Security-Policy"]


def test_a_save_takes_the_same_few_queries_in_any_pool(
    make_campaign, join, client_of, django_assert_max_num_queries
):
    for size in (20, 400):
        member = join(make_campaign(size))
        client, hand = client_of(member), queue.deal(member)
        with django_assert_max_num_queries(14):
            post(client, member, hand[0], shortcut=0, have=" ".join(map(str, hand)))
