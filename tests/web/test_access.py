import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from labeling.community import accounts
from labeling.learning.rounds import run_round
from labeling.models import Invitation, Membership, Role, SignInLink, User
from tests.volunteers import exported, work

NEWCOMER = {"username": "Ада Лавлейс (WMF)", "password1": "tern-gull-9", "password2": "tern-gull-9"}


@pytest.mark.parametrize(
    ("route", "statuses"),
    [
        ("campaign", [302, 404, 200, 200, 200]),
        ("label", [302, 404, 200, 200, 200]),
        ("back", [302, 404, 204, 204, 204]),
        ("answer", [405] * 5),
        ("strategies", [302, 404, 403, 200, 200]),
        ("pool", [302, 404, 403, 200, 200]),
        ("quality", [302, 404, 403, 200, 200]),
        ("suspects", [302, 404, 403, 200, 200]),
        ("recipes", [302, 404, 403, 200, 200]),
        ("words", [302, 404, 403, 200, 200]),
        ("export", [401, 404, 403, 200, 200]),
    ],
)
def test_who_may_get_what(
    volunteer, admin, make_campaign, join, client, client_of, route, statuses
):
    outsider = join(make_campaign(0), "Otto", Role.ADMIN)
    people = [outsider, volunteer, admin, accounts.create_site_admin("Root")]
    url = reverse(route, args=[admin.campaign_id])
    assert [each.get(url).status_code for each in [client, *map(client_of, people)]] == statuses


def test_only_admins_see_verdicts_and_rounds(campaign, volunteer, admin, client_of):
    work(volunteer, 40)
    run_round(campaign)
    theirs = client_of(admin).get(campaign.get_absolute_url())
    assert [(t.yes, t.no) for t in theirs.context["results"].tallies] == [(8, 32), (32, 8)]
    ours = client_of(volunteer).get(campaign.get_absolute_url())
    for heading in ("Verdicts", "In use", "Download JSONL"):
        assert heading in theirs.text
        assert heading not in ours.text


def test_home_lists_ones_own_campaigns(campaign, volunteer, make_campaign, client_of):
    make_campaign(0)
    assert list(client_of(volunteer).get("/").context["campaigns"]) == [campaign]


def test_a_token_streams_the_export_until_it_is_replaced(campaign, volunteer, admin, client):
    work(volunteer, 5)
    url = reverse("export", args=[campaign.pk])
    token = accounts.replace_api_token(admin.user)
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/x-ndjson"}
    lines = b"".join(client.get(url, {"all": 1}, headers=headers).streaming_content).splitlines()
    assert list(map(json.loads, lines)) == exported(campaign, all=True)
    assert client.get(url, {"all": "perhaps"}, headers=headers).status_code == 400
    accounts.replace_api_token(admin.user)
    assert client.get(url, headers=headers).status_code == 401


def test_an_invitation_lets_one_person_in(campaign, client):
    link = accounts.invite(campaign)
    assert client.get(link).status_code == 200
    assert client.post(link, NEWCOMER | {"password2": "typo"}).context["form"].errors
    assert client.post(link, NEWCOMER).url == reverse("label", args=[campaign.pk])
    assert list(Membership.objects.values_list("user__username", "role")) == [
        (NEWCOMER["username"], "volunteer")
    ]
    client.post(reverse("sign-out"))
    assert client.post(link, NEWCOMER | {"username": "Second"}).status_code == 410
    credentials = {"username": NEWCOMER["username"], "password": NEWCOMER["password1"]}
    assert client.post(reverse("sign-in"), credentials).url == "/"


def test_an_invitation_promotes_but_never_demotes(campaign, volunteer, admin, client_of):
    link = accounts.invite(campaign, role=Role.REVIEWER)
    client_of(admin).post(link)
    client_of(volunteer).post(link)
    assert dict(Membership.objects.values_list("user__username", "role")) == {
        "Olga": "admin",
        "Vera": "reviewer",
    }


def test_a_sign_in_link_works_once(volunteer, client):
    link = accounts.issue_sign_in_link(volunteer.user, destination="/somewhere/")
    assert client.get(link).url == "/somewhere/"
    assert client.get("/").status_code == 200
    assert client.get(link).status_code == 410


def test_links_expire_and_are_not_stored(campaign, volunteer, client):
    links = [accounts.invite(campaign), accounts.issue_sign_in_link(volunteer.user)]
    for table, link in zip([Invitation, SignInLink], links, strict=True):
        assert link.split("/")[-2] not in str(list(table.objects.values()))
        table.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
        assert client.get(link).status_code == 410


def test_a_site_admin_has_no_password(db):
    accounts.create_site_admin("Root")
    assert not User.objects.get().has_usable_password()
