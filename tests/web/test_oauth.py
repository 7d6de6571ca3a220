from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.urls import reverse

from labeling.community import accounts, identities
from labeling.models import Campaign, Membership, User, Wiki
from tests.live.oauth_provider import NAME, TOKEN, authorize, sign_in

ACCOUNT = {"userid": 3, "editcount": 500, "groups": ["user", "rollbacker"]}


def test_signing_in_keeps_only_the_central_id_and_the_name(oauth_wiki, client):
    oauth_wiki.profile |= {"email": "ada@example.org", "confirmed_email": True, "realname": "Byron"}
    assert sign_in(client).url == "/"
    user = get_user(client)
    assert (user.central_id, user.username, user.has_usable_password()) == (7, NAME, False)
    are_ours = [agent.startswith("Winnow/") and "(ops@" in agent for agent in oauth_wiki.agents]
    assert are_ours == [True] * 2
    call_command("dumpdata", stdout=(stored := StringIO()))
    for secret in (TOKEN, "ada@example.org", "Byron", "127.0.0.1"):
        assert secret not in stored.getvalue() + str(dict(client.session))


@pytest.mark.parametrize("central_id", [None, 8])
def test_a_rename_is_followed_and_takes_over_nobody(oauth_wiki, client, central_id):
    holder = User.objects.create(username="Ada", central_id=central_id, is_site_admin=True)
    sign_in(client)
    first = get_user(client)
    oauth_wiki.profile |= {"sub": "7", "username": "Ada"}
    sign_in(client)
    holder.refresh_from_db()
    assert (get_user(client), get_user(client).username, holder.username) == (first, "Ada", "Ada/2")


@pytest.mark.parametrize(
    ("profile", "said"),
    [
        ({"sub": 7, "username": NAME, "blocked": True}, "blocked"),
        ({"sub": 7, "blocked": True}, "blocked"),
        ({"sub": 0, "username": NAME}, "global account"),
        ({"sub": "0", "username": NAME}, "global account"),
        ({"sub": 7}, "did not sign you in"),
        ({"username": NAME}, "did not sign you in"),
        ([], "did not sign you in"),
        (None, "did not sign you in"),
    ],
)
def test_who_is_turned_away(oauth_wiki, client, profile, said):
    oauth_wiki.profile = profile
    assert said in client.get(authorize(client), follow=True).text
    assert not User.objects.exists()


def test_a_callback_works_only_in_the_browser_that_asked(oauth_wiki, client):
    callback = authorize(type(client)())
    assert "did not sign you in" in client.get(callback, follow=True).text
    cancelled = authorize(client).replace("code=", "error=access_denied&x=")
    assert "did not sign you in" in client.get(cancelled, follow=True).text
    assert not User.objects.exists()


def test_sign_in_never_leads_off_the_site(oauth_wiki, client):
    assert sign_in(client, next="//example.org/").url == "/"


def test_without_a_consumer_there_is_no_oauth(db, client):
    assert "wiki account" not in client.get(reverse("sign-in")).text
    assert [client.get(reverse(r)).status_code for r in ("oauth", "oauth-callback")] == [404, 404]


def test_an_invitation_through_the_wiki_in_a_browser(browser, live_server, oauth_wiki, campaign):
    page = browser.new_page()
    page.goto(live_server.url + urlsplit(accounts.invite(campaign)).path)
    page.get_by_role("link", name="Sign in with your wiki account").click()
    page.get_by_role("button", name=f"Join as {NAME}").click()
    page.wait_for_url("**/label/")
    page.close()
    assert campaign.memberships.get().user.central_id == 7


@pytest.mark.parametrize(
    ("rules", "account", "refusal"),
    [
        ({"required_edits": 500, "required_group": "rollbacker"}, ACCOUNT, None),
        ({}, {"missing": True}, None),
        ({}, ACCOUNT | {"blockid": 1}, "blocked"),
        ({"required_edits": 501}, ACCOUNT, "You have 500"),
        ({"required_edits": 1}, {"missing": True}, "You have 0"),
        ({"required_group": "sysop"}, ACCOUNT, "in the group"),
    ],
)
def test_the_labelled_wiki_says_who_may_join(
    oauth_wiki, make_campaign, client_of, rules, account, refusal
):
    url, oauth_wiki.account = reverse("join-campaign", args=[make_campaign(0).pk]), account
    Campaign.objects.update(is_published=True, **rules)
    Wiki.objects.update(api_url=f"{oauth_wiki.url}/api.php")
    client = client_of(identities.wiki_user(7, NAME))
    client.post(url)
    assert Membership.objects.exists() == (refusal is None)
    assert refusal is None or refusal in client.get("/").text


def test_nobody_joins_while_the_wiki_cannot_be_asked(oauth_wiki, make_campaign, client_of):
    url = reverse("join-campaign", args=[make_campaign(0).pk])
    Campaign.objects.update(is_published=True)
    Wiki.objects.update(api_url=f"{oauth_wiki.url}/gone/api.php")
    assert (
        "could not be asked" in client_of(identities.wiki_user(7, NAME)).post(url, follow=True).text
    )
    assert not Membership.objects.exists()
