import krippendorff
import pytest
from django.urls import reverse

from labeling.campaigns.counts import count_results
from labeling.campaigns.setup import configure
from labeling.community import people
from labeling.community.accounts import create_site_admin
from labeling.errors import Refusal
from labeling.imports.lists import import_labels
from labeling.judging import patrol, queue, reviews
from labeling.judging.labels import save_label
from labeling.judging.standings import update_standings
from labeling.learning.publishing import datasheet
from labeling.learning.rounds import run_round_now
from labeling.models import Item, Remark, Role, Split, Task
from labeling.store import hiding
from tests.forms import EVERY_TYPE, FULL, form_of, options
from tests.volunteers import GOOD, MISTAKE, VANDALISM, exported, rev_id_of, truth, work


def hostile(task_id):
    return GOOD if truth(task_id) == VANDALISM else VANDALISM


def verdicts(campaign):
    return dict(campaign.tasks.labelled().values_list("pk", "verdict"))


def test_adaptive_overlap_asks_again_only_where_there_is_doubt(make_campaign, join):
    campaign = make_campaign(adapts_overlap=True, labels_per_task=5)
    assert set(campaign.tasks.values_list("vacancies", flat=True)) == {1}
    first, second, third = (join(campaign, name) for name in "ABC")
    campaign.memberships.update(reliability=0.95)
    unsure = campaign.tasks.filter(split=Split.TRAIN).first().pk
    audits = set(campaign.tasks.filter(split=Split.AUDIT).values_list("pk", flat=True))
    disputed = min(audits)
    work(first, answer=lambda task: {"damaging": True} if task == unsure else truth(task))
    again = work(second, answer=lambda t: {disputed: hostile(t), unsure: MISTAKE}.get(t, truth(t)))
    assert set(again) == {unsure, *audits}
    assert work(third) == [disputed]
    assert list(reviews.waiting(campaign).values_list("pk", flat=True)) == [disputed]


def test_a_hostile_volunteer_is_flagged_and_excluded_reversibly(make_campaign, join):
    campaign = make_campaign(labels_per_task=3)
    *honest, vandal = (join(campaign, name) for name in "ABC")
    owner = join(campaign, "Olga", Role.ADMIN)
    work(vandal, answer=hostile)
    alone = verdicts(campaign)
    people.set_excluded(vandal, owner.user, True)
    assert (exported(campaign), queue.deal(vandal)) == ([], [])
    assert set(campaign.tasks.values_list("vacancies", flat=True)) == {3}
    assert run_round_now(campaign).tasks_trained_on == 0
    people.set_excluded(vandal, owner.user, False)
    assert verdicts(campaign) == alone

    for member in honest:
        work(member)
    run_round_now(campaign)
    assert list(campaign.memberships.filter(is_flagged=True)) == [vandal]
    campaign.refresh_from_db()
    assert campaign.alphas["damaging"] < 0
    assert list(campaign.changes.order_by("pk").values_list("action", "person")) == [
        ("excluded", vandal.user_id),
        ("restored", vandal.user_id),
    ]


def test_weighted_verdicts_follow_the_reliable(make_campaign, join, write):
    campaign = make_campaign(labels_per_task=2)
    reviewer = join(campaign, "Rita", Role.REVIEWER)
    work(join(campaign, "A"))
    work(join(campaign, "B"), answer=hostile)
    assert set(map(str, verdicts(campaign).values())) == {str(GOOD)}
    for task in campaign.tasks.order_by("pk")[:8]:
        reviews.decide_task(reviewer, task, truth(task.pk))
    configure(campaign, weighs_votes=True)
    update_standings(campaign)
    right = {task: truth(task) for task in verdicts(campaign)}
    assert verdicts(campaign) == right
    approvals = "".join(f"{rev_id_of(task)},false\n" for task in right)
    import_labels(campaign, [write(f"rev_id,damaging\n{approvals}", "a.csv")], source="proxy")
    assert verdicts(campaign) == right


def test_changing_the_overlap_reopens_and_closes_tasks(campaign, volunteer):
    work(volunteer, 10)
    queue.give_back_hand(volunteer)
    for wanted, vacancies in [(3, {2, 3}), (1, {0, 1})]:
        configure(campaign, labels_per_task=wanted)
        update_standings(campaign)
        served = campaign.tasks.exclude(drawn_at=None)  # The others follow at their first lease.
        assert set(served.values_list("vacancies", flat=True)) == vacancies


def test_a_decision_stands_against_later_votes(campaign, volunteer, admin):
    task = Task.objects.get(pk=work(volunteer, 1)[0])
    reviews.decide_task(admin, task, GOOD)
    reviews.decide_task(admin, task, MISTAKE, explanation="It quotes the text.")
    save_label(volunteer, task.pk, VANDALISM)
    expected = MISTAKE | {"rev_id": rev_id_of(task.pk), "label_source": "review"}
    assert exported(campaign)[0].items() >= expected.items()
    hiding.erase(Item.objects.filter(tasks=task))
    assert not Remark.objects.exists()


def test_labels_that_the_model_rejects_go_to_review(make_campaign, join):
    campaign = make_campaign(300)
    slip = campaign.tasks.get(split=Split.TRAIN, item__edit__rev_id=30).pk
    assert truth(slip) == GOOD
    work(join(campaign), answer=lambda task: VANDALISM if task == slip else truth(task))
    run_round_now(campaign)
    assert list(reviews.waiting(campaign).values_list("pk", flat=True)) == [slip]


def test_practice_comes_first_and_hidden_gold_among_the_rest(
    campaign, volunteer, admin, join, client_of
):
    example, *hidden = Task.objects.filter(pk__in=work(volunteer, 3))
    with pytest.raises(Refusal, match="explanation"):
        reviews.decide_task(admin, example, MISTAKE, gold="practice")
    reviews.decide_task(
        admin, example, MISTAKE, explanation="A <b>misreading</b>.", gold="practice"
    )
    for task in hidden:
        reviews.decide_task(admin, task, truth(task.pk), gold="hidden")

    newcomer = join(campaign, "Nina")
    client, page = client_of(newcomer), reverse("label", args=[campaign.pk])
    step = client.get(page).url
    assert "misreading" not in client.get(step).text
    feedback = client.post(step, {"shortcut": 0}).text
    assert "saw it differently" in feedback
    assert "A &lt;b&gt;misreading" in feedback
    assert client.get(page).status_code == 200

    served = work(newcomer)
    assert {task.pk for task in hidden} <= set(served)
    assert example.pk not in served
    update_standings(campaign)
    newcomer.refresh_from_db()
    assert (newcomer.tasks_compared, newcomer.agreement) == (2, 1)


def test_excluding_a_reviewer_brings_back_what_they_overruled(campaign, volunteer, admin, join):
    task = Task.objects.get(pk=work(volunteer, 1, lambda task: GOOD)[0])
    first, second = (join(campaign, name, Role.REVIEWER) for name in "AB")
    reviews.decide_task(first, task, MISTAKE)
    reviews.decide_task(second, task, VANDALISM)
    for member, expected in [(second, VANDALISM), (first, MISTAKE), (volunteer, GOOD)]:
        assert verdicts(campaign) == {task.pk: expected}
        people.set_excluded(member, admin.user, True)
    assert campaign.tasks.open().filter(pk=task.pk).exists()
    with pytest.raises(Refusal, match="excluded"):
        patrol.label_revision(volunteer, 999, GOOD)


@pytest.mark.parametrize(
    ("difference", "is_disputed"),
    [
        ({"example": False, "notes": "Other"}, False),
        ({"extent": "large"}, True),
        ({"touches": []}, True),
    ],
)
def test_only_judgments_are_disputed(make_campaign, join, difference, is_disputed):
    campaign = make_campaign(5, questionnaire=EVERY_TYPE, adapts_overlap=True)
    done = work(join(campaign, "A"), answer=lambda task: FULL)
    work(join(campaign, "B"), answer=lambda task: FULL | difference)
    assert reviews.waiting(campaign).count() == len(done) * is_disputed
    assert bool(queue.deal(join(campaign, "C"))) == is_disputed


def test_a_form_of_notes_wants_one_label_and_makes_no_gold(make_campaign, join):
    campaign = make_campaign(10, questionnaire=form_of("type: text"), adapts_overlap=True)
    work(join(campaign), answer=lambda task: {"q": "Hm"})
    assert run_round_now(campaign).status == "finished"
    assert set(campaign.tasks.filter(split=Split.TRAIN).values_list("vacancies")) == {(0,)}
    reviewer, task = join(campaign, "R", Role.REVIEWER), campaign.tasks.judged().first()
    with pytest.raises(Refusal, match="gold task"):
        reviews.decide_task(reviewer, task, {"q": "Hm"}, gold=Task.Gold.PRACTICE)


@pytest.mark.parametrize(("type", "answer"), [("choice", int), ("multiple", lambda n: [n])])
def test_guessing_among_many_options_is_flagged(make_campaign, join, type, answer):
    form = form_of(f"type: {type}, {options(*range(14))}")
    campaign = make_campaign(questionnaire=form, labels_per_task=3)
    members, votes = [join(campaign, name) for name in "ABC"], []
    for member, stride in zip(members, (1, 1, 4), strict=True):
        done = work(member, answer=lambda t, n=stride: {"q": answer(rev_id_of(t) * n % 14)})
        votes.append([rev_id_of(task) * stride % 14 for task in sorted(done)])
    update_standings(campaign)
    campaign.refresh_from_db()
    assert list(campaign.memberships.filter(is_flagged=True)) == members[2:]
    expected = krippendorff.alpha(votes, level_of_measurement="nominal")
    assert campaign.alphas == {"q": pytest.approx(expected)}


def test_each_option_is_tallied(make_campaign, join):
    campaign = make_campaign(10, questionnaire=EVERY_TYPE)
    given = iter([FULL, FULL | {"extent": "large", "notes": "Other"}, {"spam": False}])
    work(join(campaign), 3, lambda task: next(given))
    tallies = {t.question: (t.yes, t.no, t.unsure) for t in count_results(campaign).tallies}
    assert (tallies["Spam?"], tallies["A good example"]) == ((2, 1, 0), (2, 1, 0))
    assert tallies["How big is the change? More"] == (1, 1, 1)
    assert "| What does it touch? Links | 2 | 0 | 1 |" in datasheet(campaign)


@pytest.mark.parametrize(
    ("later", "waits"),
    [([GOOD], False), ([{}], True), ([{"goodfaith": True}], True), ([{}, GOOD], False)],
)
def test_only_a_second_sure_vote_answers_the_models_doubt(make_campaign, join, later, waits):
    campaign = make_campaign(2, labels_per_task=1 + len(later))
    for number, answers in enumerate([GOOD, *later]):
        work(join(campaign, f"Vera {number}"), answer=lambda _task, said=answers: said)
    doubted = campaign.tasks.earliest("pk").pk
    Task.objects.filter(pk=doubted).update(is_doubted=True)
    assert list(reviews.waiting(campaign).values_list("pk", flat=True)) == [doubted] * waits


def test_a_site_admin_is_not_shown_as_a_volunteer(campaign, volunteer, client_of):
    page = client_of(create_site_admin("Root")).get(reverse("people", args=[campaign.pk])).text
    assert (page.count(">Site admin<"), page.count('value="role"')) == (1, 1)
