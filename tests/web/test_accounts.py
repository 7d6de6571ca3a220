import pytest
from django.contrib.auth import get_user
from django.urls import reverse
from django.utils import timezone

from labeling.community import accounts, identities
from labeling.models import ApiToken, Campaign, SignInFailure, SignInLink, User
from tests.volunteers import work

PASSWORD = "tern-gull-9"
NEW = {"action": "password", "new_password1": "skua-auk-77", "new_password2": "skua-auk-77"}


@pytest.fixture
def vera(db):
    user = User(username="Vera")
    user.set_password(PASSWORD)
    user.save()
    return user


def test_guessing_is_throttled_by_name_for_a_while(vera, client):
    def attempt(password, name="Vera"):
        return client.post(reverse("sign-in"), {"username": name, "password": password})

    for _ in range(identities.MAX_FAILURES):
        assert "Too many" not in attempt("wrong").text
    assert "Too many" in attempt(PASSWORD).text
    assert "Too many" not in attempt("wrong", "Other").text
    SignInFailure.objects.update(created_at=timezone.now() - identities.FAILURE_LIFE)
    assert attempt(PASSWORD).url == "/"
    assert not SignInFailure.objects.exists()


def test_only_published_open_campaigns_can_be_joined(vera, make_campaign, client_of):
    campaign, client = make_campaign(0), client_of(vera)
    url = reverse("join-campaign", args=[campaign.pk])
    for state in ({}, {"is_published": True, "status": "paused"}):
        Campaign.objects.update(**state)
        assert campaign.name not in client.get("/").text
        assert client.post(url).status_code == 404
    Campaign.objects.update(status="open", required_edits=1)
    assert "needs a wiki account" in client.post(url, follow=True).text
    Campaign.objects.update(required_edits=0)
    assert "CC0" in client.get("/").text
    assert client.post(url).url == reverse("label", args=[campaign.pk])
    assert vera.memberships.get().role == "volunteer"


def test_a_new_password_needs_the_old_one_or_a_link(vera, client_of):
    client, url = client_of(vera), reverse("account")
    assert client.post(url, NEW | {"current": "wrong"}).context["password_form"].errors
    assert client.post(url, NEW | {"current": PASSWORD}).url == url
    assert get_user(client).check_password(NEW["new_password1"])
    assert client.post(url, NEW).context["password_form"].errors
    client.get(accounts.issue_sign_in_link(vera))
    assert client.post(url, NEW).url == url


def test_only_local_accounts_choose_their_name_and_password(vera, client_of):
    ada, url = identities.wiki_user(7, "Ada"), reverse("account")
    for name in ("", "ada", "a|b"):
        refused = client_of(vera).post(url, {"action": "name", "username": name})
        assert refused.context["name_form"].errors
    for user in (ada, vera):
        client_of(user).post(url, {"action": "name", "username": "Vera V"})
        client_of(user).post(url, NEW)
        user.refresh_from_db()
    assert (vera.username, ada.username, ada.has_usable_password()) == ("Vera V", "Ada", False)


def test_a_token_is_shown_once_and_can_be_revoked(vera, client_of):
    client, url = client_of(vera), reverse("account")
    secret = client.post(url, {"action": "token"}).context["secret"]
    assert ApiToken.objects.opened_by(secret).get().user == vera
    assert secret not in client.get(url).text
    client.post(url, {"action": "revoke"})
    assert not ApiToken.objects.exists()


def test_the_download_holds_only_what_one_gave(volunteer, admin, client_of):
    work(volunteer, 3)
    work(admin, 2)
    volunteer.user.remarks.create(task=volunteer.campaign.tasks.first(), text="Hm")
    data = client_of(volunteer).get(reverse("account-data")).json()
    assert [len(data[key]) for key in ("memberships", "labels", "remarks")] == [1, 3, 1]
    assert set(data["memberships"][0]) == {"campaign_id", "name", "wiki", "role"}
    assert set(data["labels"][0]) == {
        *("campaign_id", "task_id", "item", "source", "answers", "created_at", "superseded_at")
    }
    assert {label["item"] for label in data["labels"]} == {None}
    volunteer.campaign.status = "closed"
    volunteer.campaign.save()
    data = client_of(volunteer).get(reverse("account-data")).json()
    assert all(label["item"].isdecimal() for label in data["labels"])


def test_leaving_keeps_labels_under_no_name(volunteer, client_of):
    user = volunteer.user
    work(volunteer, 3)
    accounts.replace_api_token(user)
    accounts.issue_sign_in_link(user)
    elsewhere = client_of(user)
    assert "You have left" in client_of(user).post(reverse("leave"), follow=True).text
    user.refresh_from_db()
    assert (user.username, user.is_active, user.labels.count()) == (None, False, 3)
    assert (ApiToken.objects.count(), SignInLink.objects.count()) == (0, 0)
    assert elsewhere.get("/").status_code == 302


def test_the_last_site_admin_cannot_leave(db, client_of):
    first, last = map(accounts.create_site_admin, ["One", "Two"])
    assert "You have left" in client_of(first).post(reverse("leave"), follow=True).text
    assert "only site admin" in client_of(last).post(reverse("leave"), follow=True).text


def test_an_empty_site_offers_a_link_until_its_admin_has_come(db, client):
    User.objects.create(username="Site admin")
    accounts.first_admin_link()
    client.get(accounts.first_admin_link())
    assert get_user(client) == User.objects.get(is_site_admin=True)
    assert accounts.first_admin_link() is None


def test_the_chosen_language_stays(db, client):
    assert "by a machine" not in client.get(reverse("sign-in")).text
    chosen = {"language": "ar", "next": reverse("sign-in")}
    assert 'dir="rtl"' in client.post(reverse("set-language"), chosen, follow=True).text
    assert 'dir="ltr"' in type(client)().get(reverse("sign-in")).text


def test_a_blank_name_is_refused(make_campaign, client):
    for url in (reverse("sign-in"), accounts.invite(make_campaign(0))):
        assert "username" in client.post(url, {"username": " "}).context["form"].errors
