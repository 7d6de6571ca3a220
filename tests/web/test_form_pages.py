"""Forms on the pages: answers of every type, the editor, and set-up."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from labeling.community import accounts
from labeling.forms.built_in import built_in_form
from labeling.forms.questions import Questionnaire
from labeling.judging import queue
from labeling.models import Campaign, Label, Role, Task

FORM = """
questions:
  - name: topics
    label: Topics
    type: multiple
    options: [{value: 1, label: Art}, {value: none, label: <b>Law</b>}]
  - {name: odd, label: Odd, type: checkbox}
  - {name: why, label: Why, type: text, multiline: true}
translations: {fr: {Topics: Sujets}}
"""
WIDGETS = b"""
fields:
  - {class: FieldLayout, label: <spam>, fieldWidget: {class: CheckboxInputWidget, name: spam}}
  - {class: TextInputWidget}
"""


@pytest.fixture
def campaign(make_campaign):
    return make_campaign(6, questionnaire=Questionnaire.from_yaml(FORM.encode()))


@pytest.fixture
def client(client_of, admin):
    return client_of(admin)


@pytest.fixture
def send(client, admin):
    def send(**fields):
        data = {f"answer-{name}": words for name, words in fields.items()}
        data |= {"task": queue.deal(admin)[0], "volunteer": admin.user_id}
        return client.post(reverse("answer", args=[admin.campaign_id]), data)

    return send


@pytest.fixture
def editor(campaign):
    return reverse("campaign-form", args=[campaign.pk])


def form_of(campaign):
    return Campaign.objects.get(pk=campaign.pk).form.questionnaire


@pytest.mark.parametrize(
    ("words", "stored"),
    [(['"none"', "1"], [1, "none"]), (["none"], []), (["unsure"], None), (["1", "none"], [1])],
)
def test_ticks_keep_the_types_of_their_values(send, words, stored):
    send(topics=words, why=" a\r\nb ")
    assert Label.objects.get().answers == {"topics": stored, "odd": False, "why": "a\nb"}


@pytest.mark.parametrize("fields", [{}, {"topics": '"1"'}, {"topics": "1", "why": "x" * 10_001}])
def test_a_refused_answer_stores_nothing_and_keeps_the_typing(send, fields):
    fields = {"why": "My reasons"} | fields
    reply = send(**fields)
    assert (reply.status_code, Label.objects.count()) == (400, 0)
    assert f"{fields['why']}</textarea>" in reply.text


def test_history_and_reviews_give_answers_in_words(send, client, campaign):
    send(topics=["1", '"none"'], why="Both")
    review = reverse("review", args=[campaign.pk, Label.objects.get().task_id])
    for url in (review, reverse("history", args=[campaign.pk])):
        page = client.get(url, headers={"accept-language": "fr"}).text
        assert "Sujets: Art, &lt;b&gt;Law&lt;/b&gt;" in page
        assert "Why: Both" in page
        assert "Odd:" not in page


def test_agreement_is_given_in_the_readers_language_and_not_for_notes(campaign, join, client_of):
    client = client_of(join(campaign, "Otto", Role.ADMIN), headers={"Accept-Language": "fr"})
    labels = dict(client.get(reverse("people", args=[campaign.pk])).context["alphas"])
    assert list(labels) == ["Sujets", "Odd"]


def test_a_reviewer_decides_and_a_newcomer_practises(send, client, campaign, join, client_of):
    send(topics="1")
    task_id = Label.objects.get().task_id
    decision = {"answer-topics": '"none"', "answer-why": "A statute", "gold": "practice"}
    client.post(reverse("review", args=[campaign.pk, task_id]), decision | {"text": "It is law."})
    assert Task.objects.get(pk=task_id).verdict["topics"] == ["none"]
    newcomer, url = client_of(join(campaign)), reverse("practice", args=[campaign.pk, 1])
    assert "That’s right" in newcomer.post(url, {"answer-topics": '"none"'}).text
    assert "saw it differently" in newcomer.post(url, {"answer-topics": "1"}).text


def test_the_editor_saves_new_wording_but_no_new_meaning(send, client, campaign, editor):
    send(topics="1")
    client.post(editor, {"yaml": FORM.replace("Art", "Music")}, headers={"hx-request": "true"})
    assert form_of(campaign).questions[0].options[0].label == "Art"
    client.post(editor, {"yaml": FORM.replace("Art", "Arts"), "action": "save"})
    reply = client.post(editor, {"yaml": FORM.replace("value: 1", "value: 2"), "action": "save"})
    assert "must keep its type" in reply.text
    assert "value: 2" in reply.text
    option = form_of(campaign).questions[0].options[0]
    assert (option.value, option.label) == (1, "Arts")


def upload(client, editor, **files):
    named = [SimpleUploadedFile(name.replace("_", "."), body) for name, body in files.items()]
    return client.post(editor, {"yaml": "# mine", "action": "upload", "files": named})


def test_a_wiki_labels_form_is_read_into_the_editor(client, campaign, editor):
    messages = {"en_json": b'{"spam": "Spam?"}', "fr_json": b'{"spam": "Pourriel ?"}'}
    reply = upload(client, editor, spam_yaml=WIDGETS, **messages)
    assert "had no name" in reply.text
    assert form_of(campaign).names == ["topics", "odd", "why"]
    client.post(editor, {"yaml": reply.context["yaml"], "action": "save"})
    assert form_of(campaign).names == ["spam", "notes"]
    assert form_of(campaign).translations == {"fr": {"Spam?": "Pourriel ?"}}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "Choose one YAML"),
        ({"a_yaml": WIDGETS, "b_yaml": WIDGETS}, "Choose one YAML"),
        ({"a_yaml": WIDGETS, "en_json": b"["}, "en.json"),
        ({"a_yaml": b" " * 2_000_001}, "at most"),
    ],
)
def test_a_bad_upload_is_explained_and_leaves_the_editor_alone(client, editor, files, cause):
    context = upload(client, editor, **files).context
    assert cause in str(context["problem"])
    assert context["yaml"] == "# mine"


def test_a_campaign_of_pages_is_offered_only_a_file(db, client_of):
    client = client_of(accounts.create_site_admin("Root"))
    chosen = {"built_in": "wp10", "view": "PageAsOfRevision", "labels_per_task": 1}
    reply = client.post(
        reverse("new-campaign"), chosen | {"name": "Grades", "new_wiki": "enwiki"}, follow=True
    )
    campaign = Campaign.objects.get()
    assert (campaign.kind, campaign.form.questionnaire) == ("page", built_in_form("wp10"))
    assert campaign.memberships.get().role == Role.ADMIN
    assert "A list of items" in reply.text
    assert "history dump" not in reply.text
    assert "pool rules" not in reply.text
