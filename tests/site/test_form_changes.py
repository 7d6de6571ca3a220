import pytest
from django.urls import reverse

from labeling.campaigns.lifecycle import clone
from labeling.campaigns.setup import configure, create_campaign
from labeling.errors import Refusal
from labeling.forms.changes import change_form
from labeling.forms.questions import Questionnaire
from labeling.judging import queue
from labeling.judging.labels import save_label
from labeling.learning.rounds import run_round_now
from labeling.models import Campaign, Form, Membership, Role
from tests.forms import EVERY_TYPE, EXAMPLE, FULL
from tests.volunteers import GOOD, exported, work

WITHOUT_SHORTCUTS = EXAMPLE.partition("shortcuts:")[0]


def edited(old, new):
    assert old in WITHOUT_SHORTCUTS
    return Questionnaire.from_yaml(WITHOUT_SHORTCUTS.replace(old, new).encode())


def stored(campaign):
    return Campaign.objects.get(pk=campaign.pk).form.questionnaire


@pytest.fixture
def labelled(make_campaign, join):
    campaign = make_campaign(5, questionnaire=EVERY_TYPE)
    work(join(campaign), 1, lambda task: FULL)
    return campaign


def test_labels_keep_their_meaning(labelled):
    for old, new in [
        ("name: notes", "name: remarks"),
        ("type: multiple", "type: choice"),
        ("tie: false", "tie: true"),
        ("value: large", "value: huge"),
        ("key: 3}", "key: 3}\n      - {value: huge, label: Huge}"),
        ("      - {value: large, label: More, key: 3}\n", ""),
        ("multiline: true", "required: true"),
        ("translations:", "  - {name: new, label: New, required: true}\ntranslations:"),
    ]:
        with pytest.raises(Refusal, match="has labels"):
            change_form(labelled, edited(old, new), by=None)
    assert (stored(labelled), labelled.changes.count()) == (EVERY_TYPE, 0)


def test_wording_and_keys_may_change(labelled):
    for form in (edited("label: More", "label: A lot"), edited("keys: ynu", "keys: jnu")):
        change_form(labelled, form, by=None)
        change_form(labelled, form, by=None)
        assert stored(labelled) == labelled.form.questionnaire == form
    assert labelled.changes.count() == 2


def test_a_question_can_be_added_to_a_running_campaign(campaign, volunteer, admin, client_of):
    work(volunteer, 30)
    run_round_now(campaign)
    before = exported(campaign)
    added = [each for each in EVERY_TYPE.questions if each.name in {"extent", "notes"}]
    questions = [*campaign.form.questionnaire.questions, *added]
    change_form(campaign, Questionnaire(questions), by=admin.user)
    assert client_of(admin).get(reverse("quality", args=[campaign.pk])).status_code == 200
    assert run_round_now(Campaign.objects.get()).status == "finished"
    after = exported(campaign)
    assert [row["damaging"] for row in after] == [row["damaging"] for row in before]
    assert {(row["extent"], row["notes"]) for row in after} == {(None, "")}
    assert not campaign.tasks.judged().filter(vacancies__gt=0).exists()


def test_a_label_made_for_the_old_form_is_not_stored(campaign, join):
    member = join(campaign, role=Role.ADMIN)
    task = queue.deal(member)[0]
    change_form(Campaign.objects.get(), EVERY_TYPE, by=member.user)
    with pytest.raises(Refusal, match="form has changed"):
        save_label(member, task, GOOD)
    save_label(Membership.objects.get(), task, FULL)
    assert [label.answers for label in campaign.labels.all()] == [FULL]


def test_the_quality_target_must_still_name_a_question(campaign):
    configure(campaign, quality_target="goodfaith.roc_auc >= 0.9")
    with pytest.raises(Refusal, match="quality target"):
        change_form(campaign, EVERY_TYPE, by=None)
    assert stored(campaign).names == ["damaging", "goodfaith"]


@pytest.mark.parametrize("name", ["automated", "parent_id", "user_id", "message_part"])
def test_a_name_that_files_use_is_refused_unless_it_is_stored_already(campaign, admin, name):
    def form(label):
        return Questionnaire.from_yaml(f"questions: [{{name: {name}, label: {label}}}]".encode())

    with pytest.raises(Refusal, match=f"“{name}” is taken"):
        create_campaign(wiki="testwiki", name="New", questionnaire=form("Q"))
    with pytest.raises(Refusal, match=f"“{name}” is taken"):
        change_form(campaign, form("Q"), by=None)
    Form.objects.update(definition={"questions": [{"name": name, "label": "Q"}]})
    change_form(campaign, form("Reworded"), by=None)
    assert stored(clone(campaign, admin.user, "Copy")) == form("Reworded")
