import pytest

from labeling.campaigns.setup import create_campaign
from labeling.forms.questions import Question, Questionnaire
from labeling.models import ReadKey
from labeling.wikilabels.forms import read_form

pytestmark = pytest.mark.django_db


def asking(question, form_name, **options):
    form = Questionnaire([Question(question, "Odd?")], translations={"fi": {"Odd?": "Outo?"}})
    return create_campaign(
        wiki="testwiki", name=question, form_name=form_name, questionnaire=form, **options
    )


def names_at(client, url):
    return read_form(client.get(url).content).questionnaire.names


def test_built_in_and_published_forms_are_listed_and_private_ones_are_not(client):
    asking("spam", "public", is_published=True)
    asking("hoax", "private")
    asking("joke", "draft", is_published=True, status="draft")
    listed = client.get("/forms/").json()["forms"]
    assert len(listed) == 13
    assert {"wp10", "public"} <= {*listed}
    form = read_form(client.get("/forms/public/").content).questionnaire
    assert (form.names, form.translations) == (["spam"], {"fi": {"Odd?": "Outo?"}})


@pytest.mark.parametrize("rest", ["private/", "private/?key=guess", "wp10/?campaign=x", "a%00/"])
def test_any_other_form_is_not_found(client, rest):
    asking("hoax", "private")
    response = client.get(f"/forms/{rest}")
    assert (response.status_code, response.json()["error"]["code"]) == (404, "not found")


def test_a_campaigns_own_form_is_reached_by_its_id_and_read_key(client):
    campaign = asking("hoax", "wp10")
    url = f"/forms/wp10/?campaign={campaign.pk}"
    assert names_at(client, "/forms/wp10/") == ["wp10"]
    assert client.get(url).status_code == 404
    url += f"&key={ReadKey.objects.issue(campaign=campaign)}"
    assert names_at(client, url) == ["hoax"]
    assert "no-store" in client.get(url)["Cache-Control"]


def test_the_default_form_comes_in_the_interfaces_languages(client):
    form = client.get("/forms/damaging_and_goodfaith/").json()["form"]
    key = form["fields"][1]["label"].strip("<>")
    assert form["i18n"]["en"][key] == "Good faith?"
    assert "foi" in form["i18n"]["fr"][key]
