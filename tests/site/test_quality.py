import json
import random
import subprocess
import sys

import pytest
from django.urls import reverse
from django.utils import timezone

from labeling import jobs
from labeling.campaigns.setup import configure
from labeling.community import accounts
from labeling.errors import Refusal
from labeling.imports.lists import import_labels
from labeling.judging import queue
from labeling.learning.publishing import model_archive
from labeling.learning.rounds import run_round_now
from labeling.models import Campaign, Label, Role
from labeling.quality import challengers
from labeling.sources.sampling import PoolRules
from tests.builders import eventful_history, listed
from tests.volunteers import GOOD, VANDALISM, exported, rev_id_of, truth, work

pytestmark = pytest.mark.django_db


def fallible(task_id):
    """One answer in twenty is wrong, so that no figure is perfect."""
    is_wrong = random.Random(rev_id_of(task_id)).random() < 0.05
    return (GOOD if truth(task_id) == VANDALISM else VANDALISM) if is_wrong else truth(task_id)


def fresh(campaign):
    return Campaign.objects.get(pk=campaign.pk)


@pytest.fixture
def olga(make_campaign, join):
    """The admin of a campaign with enough audit labels, in a pool that favours reverted edits."""
    campaign = make_campaign(1000, rules=PoolRules(size=500), audit_share=0.5)
    member = join(campaign, "Olga", Role.ADMIN)
    for count in (0, 60, 90):
        work(member, count, fallible)
        run_round_now(campaign)
    return member


def test_figures_are_the_wikis_and_not_the_pools(olga, client_of):
    campaign = fresh(olga.campaign)
    found = campaign.report.questions["damaging"]
    assert found.audited["yes"] / sum(found.audited.values()) > 0.3
    assert found.quality.rate.low < 0.2 * 0.95 + 0.8 * 0.05 < found.quality.rate.high
    assert found.quality.areas.roc_auc.value > 0.8
    assert set(found.quality.cut_at(0.5).fpr_by_group) <= {"new", "established", "logged_out"}
    assert campaign.current_round.figures["damaging"]["audit"]["roc_auc"] == list(
        found.quality.areas.roc_auc
    )
    assert [step.labels for step in found.curve] == sorted({0, *(s.labels for s in found.curve)})
    weights = [row["weight"] for row in exported(campaign) if row["split"] == "audit"]
    assert sum(weights) == pytest.approx(1000, rel=0.3)

    client, url = client_of(olga), reverse("quality", args=[campaign.pk])
    page = client.get(url, {"query": "maximum recall @ precision >= 0.5"})
    assert page.context["cut"].precision.value >= 0.5
    assert "which is not its quality" in page.text
    assert "A query looks like" in client.get(url, {"query": "best"}).text
    assert (
        client.get(url, {"threshold": "37", "question": "goodfaith"}).context["cut"].threshold
        == 0.37
    )
    polls = [client.get(url, {"seen": seen}, headers={"HX-Request": "true"}) for seen in (2, 3)]
    assert [poll.status_code for poll in polls] == [200, 204]
    for name in ("model-card.md", "datasheet.md"):
        assert "testwiki" in client.get(reverse("download", args=[campaign.pk, name])).text

    suspects = reverse("suspects", args=[campaign.pk])
    queue.give_back_hand(olga)
    cards = client.get(suspects).context["cards"]
    assert [card["edit"].rev_id for card in cards[:3]] == [998, 993, 988]
    assert all(card["suspect"].reasons for card in cards)
    lease = {"state": "leased", "leased_at": timezone.now(), "expires_at": timezone.now()}
    worst = campaign.tasks.get(item__edit__rev_id=998)
    campaign.assignments.update_or_create(task=worst, user=olga.user, defaults=lease)
    assert client.get(suspects).context["cards"] == cards[1:]


def test_with_too_few_audit_labels_there_is_no_number(campaign, admin, client_of):
    work(admin, 30)
    run_round_now(campaign)
    page = client_of(admin).get(reverse("quality", args=[campaign.pk])).text
    assert "Too early to measure" in page
    assert "ROC-AUC" not in page


def test_the_draw_favours_doubtful_edits_and_excludes_none(make_campaign):
    campaign = make_campaign(300)
    run_round_now(campaign)
    weights = list(campaign.tasks.filter(split="audit").values_list("draw_weight", flat=True))
    assert 0 < min(weights) < max(weights)


def test_a_budget_completes_the_campaign_without_overrun(campaign, volunteer, join):
    configure(campaign, label_budget=9)
    wim = join(campaign, "Wim")
    assert len(queue.deal(wim)) + len(queue.deal(volunteer)) == 9
    assert len(work(volunteer) + work(wim)) == Label.objects.count() == 9
    assert (fresh(campaign).status, queue.explain_idle(wim)) == (
        "complete",
        queue.Idle.GOAL_REACHED,
    )
    configure(campaign, label_budget=12)
    assert len(work(volunteer)) == 3


def test_a_target_is_met_only_by_the_whole_interval(olga):
    campaign = fresh(olga.campaign)
    figure = campaign.report.questions["damaging"].quality.areas.roc_auc
    for least, status in [(figure.value - 0.01, "open"), (figure.low - 0.1, "complete")]:
        configure(campaign, quality_target=f"roc_auc >= {least:.3f}")
        run_round_now(campaign)
        assert fresh(campaign).status == status
    with pytest.raises(Refusal, match="looks like"):
        configure(campaign, quality_target="spam.roc_auc >= 0.9")


def contest(campaign, **changes):
    challenger = challengers.challenge(campaign, campaign.recipe._replace(**changes))
    jobs.contest(challenger.pk)
    challenger.refresh_from_db()
    return challenger


def test_noisy_proxy_labels_are_reported_as_worse_and_not_promoted(olga, write, client_of):
    rows = listed(eventful_history(1000))
    # Like approvals of chains: vandalism passes as good and other edits are held back, so often
    # that a small audit is sure to tell.
    noisy = [
        row | {"vandalism": random.random() < (0.1 if row["vandalism"] else 0.8)} for row in rows
    ]
    campaign = fresh(olga.campaign)
    import_labels(
        campaign, [write(json.dumps(noisy))], renames={"vandalism": "damaging"}, source="proxy"
    )
    challenger = contest(campaign, extra_sources=["proxy"])
    assert challenger.verdict == "worse"

    client, url = client_of(olga), reverse("recipes", args=[campaign.pk])
    assert "It was not promoted" in client.post(url, {"promote": challenger.pk}).text
    assert fresh(campaign).extra_sources == []
    client.post(url, {"promote": challenger.pk, "insist": "on"})
    assert fresh(campaign).extra_sources == ["proxy"]
    client.post(url, {"action": "roll_back"})
    assert fresh(campaign).recipe == campaign.recipe


def test_without_audit_labels_another_model_may_be_promoted_but_no_machine_labels(campaign):
    with pytest.raises(Refusal, match="too few audit labels"):
        challengers.promote(contest(campaign, extra_sources=["proxy"]))
    stale = contest(campaign, families=["shape", "stylometry"])
    challengers.promote(contest(campaign, model="forest"))
    assert run_round_now(campaign).campaign.model == "forest"
    with pytest.raises(Refusal, match="no longer in use"):
        challengers.promote(stale)


def test_the_scoring_api(olga, client, join):
    campaign, url = fresh(olga.campaign), "/v3/scores/testwiki/"
    token = {"Authorization": f"Bearer {accounts.replace_api_token(join(campaign).user)}"}
    for headers in ({}, token):
        assert client.get(url, headers=headers).json()["error"]["code"] == "not found"
    configure(campaign, publishes_scores=True)

    found = client.get(url, {"revids": "3|5|99999", "models": "damaging"}).json()["testwiki"]
    assert found["models"] == {"damaging": {"version": f"{campaign.pk}.3"}}
    assert [found["scores"][pk]["damaging"]["score"]["prediction"] for pk in "35"] == [True, False]
    assert found["scores"]["99999"]["damaging"]["error"]["type"] == "TextDeleted"
    one = client.get(f"{url}3/goodfaith", {"features": ""}, follow=True).json()["testwiki"][
        "scores"
    ]["3"]
    assert (list(one), one["goodfaith"]["features"]["logged_out"]) == (["goodfaith"], 1)

    query = 'statistics.thresholds.true."maximum recall @ precision >= 0.5"'
    info = client.get(url, {"model_info": f"{query}|statistics.roc_auc.micro"}).json()
    statistics = info["testwiki"]["models"]["damaging"]["statistics"]
    assert statistics["thresholds"]["true"][0]["precision"] >= 0.5
    assert statistics["roc_auc"]["micro"] > 0.8
    whole = client.get("/v3/scores/", {"model_info": ""}).json()["testwiki"]["models"]["goodfaith"]
    assert whole["statistics"]["rates"]["population"]["true"] > 0.6
    for bad in ({"revids": "1|x"}, {"revids": "|".join(["1"] * 51)}, {"model_info": "colour"}):
        assert client.get(url, bad).json()["error"]["code"] == "bad request"

    edit = {
        "parent_text": "Terns.\n",
        "text": "Terns.\nLOL!!!! 7",
        "user": "192.0.2.7",
        "comment": "",
    }
    posted = client.post(url, edit, content_type="application/json").json()["testwiki"]["scores"][
        "edit"
    ]
    assert posted["damaging"]["score"]["probability"]["true"] > 0.5
    assert client.post(url, {"text": "x"}, content_type="application/json").status_code == 400


SCORE_WITHOUT_DJANGO = """
import sys
from learner.edits import Edit
from learner.published import Published
texts = "LOL!!!! 7", "The [[tern]] nested in 7."
edits = [Edit.between("Terns.", f"Terns.{added}") for added in texts]
bad, good = (score["damaging"] for score in Published.load(sys.argv[1]).score(edits))
print(bad > good, "django" in sys.modules)
"""


def test_the_downloaded_model_scores_without_django(make_campaign, write):
    campaign = make_campaign(300)
    run_round_now(campaign)
    command = [
        sys.executable,
        "-c",
        SCORE_WITHOUT_DJANGO,
        write(model_archive(fresh(campaign)), "model.zip"),
    ]
    assert (
        subprocess.run(command, capture_output=True, text=True, check=True).stdout == "True False\n"
    )
