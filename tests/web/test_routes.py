import re

from django.db import transaction
from django.test import Client
from django.urls import reverse

from labeling.judging import queue, reviews
from labeling.learning.rounds import run_round_now
from labeling.models import Edit, ItemText, Task
from tests.volunteers import GOOD, VANDALISM, work
from tests.web.routes import MEMBERS, RULES, patterns, populate

METHODS = ("get", "post", "put", "patch", "delete", "options")
NOISE = re.compile(r'csrfmiddlewaretoken" value="\w+|· \w+\s\w+ ago|· now|"downloaded_at": "[^"]+')


def is_refused(response, user):
    to_sign_in = response.status_code == 302 and not user and response.url.startswith("/sign-in/")
    return to_sign_in or response.status_code in {401, 403, 404}


def test_every_route_has_a_rule():
    assert {name for name, _ in patterns()} == {name for name, _ in RULES}


def test_every_route_and_method_keeps_its_rule(make_campaign, join, client_of):
    site, wrong = populate(make_campaign, join), []
    for person, user in site.users.items():
        cookies = (client_of(user) if user else Client()).cookies.output(header="", attrs=[])
        client = Client(headers={"cookie": cookies.strip()})
        for name, url in site.urls.items():
            offered = []
            for method in METHODS:
                with transaction.atomic():
                    response = getattr(client, method)(url)
                    transaction.set_rollback(True)
                client.cookies.clear()
                if response.status_code == 405:
                    continue
                allowed = person in RULES.get((name, method), RULES[name, None])
                # A preflight is answered for anyone, and tells nothing.
                if method != "options" or response.content:
                    offered.append(method)
                    if is_refused(response, user) == allowed:
                        wrong.append((name, method, person, response.status_code))
            assert offered, name
    assert not wrong, "\n".join(map(str, wrong))


def test_nothing_hidden_changes_what_a_volunteer_receives(make_campaign, join, client_of):
    """Each hidden fact is changed behind their back, and every reply must stay the same."""
    site = populate(make_campaign, join)
    campaign, member = site.campaign, join(site.campaign, "Nina")
    campaign.memberships.update(has_practised=True)
    campaign.labels_per_task = 6
    campaign.save()
    run_round_now(campaign)
    done, hand = work(member, 2), queue.deal(member)
    client = client_of(member)
    urls = [url for name, url in site.urls.items() if RULES[name, None] >= MEMBERS]
    urls += [reverse("revisit", args=[campaign.pk, task]) for task in done + hand]

    def received():
        return {url: NOISE.sub("", client.get(url).text) for url in urls}

    before = received()
    assert len(hand) > 3
    assert f'data-task="{hand[0]}"' in before[site.urls["label"]]
    tasks = Task.objects.filter(pk__in=done + hand)
    ItemText.objects.update(author="Somebody Else")
    Edit.objects.update(reverted_for_damage=True, reverted_by=7, logged_out=False, timestamp=None)
    campaign.labels.exclude(user=member.user).filter(task__in=tasks).update(answers=VANDALISM)
    for task in tasks:
        reviewer = campaign.memberships.get(role="reviewer")
        reviews.decide_task(reviewer, task, GOOD, explanation="Secret.", gold="hidden")
    tasks.update(split="audit", is_doubted=True, is_disputed=True)
    campaign.assignments.update(strategy="gold", rank=77)
    campaign.memberships.update(reliability=0.1, is_flagged=True, agreement=0.1)
    assert received() == before
