import pytest
from django.urls import reverse

from labeling import jobs
from labeling.imports.lists import import_labels
from labeling.learning import simulations
from labeling.learning.rounds import run_round_now
from labeling.models import Campaign, Comparison, RevertPrior, Role
from labeling.quality.charts import Axis
from tests.builders import eventful_history, listed


def seed(campaign, write_rows, count, **options):
    path = write_rows(listed(eventful_history(count, first=1001)))
    import_labels(campaign, [path], renames={"vandalism": "damaging"}, **options)


@pytest.mark.parametrize(
    ("count", "random_sample", "reason"),
    [(300, False, "This campaign has none"), (50, True, "are not enough")],
)
def test_a_comparison_says_why_it_cannot_run(
    admin, client_of, write_rows, count, random_sample, reason
):
    seed(admin.campaign, write_rows, count, random_sample=random_sample)
    assert reason in client_of(admin).post(reverse("strategies", args=[admin.campaign_id])).text
    assert not Comparison.objects.exists()


def test_an_admin_compares_strategies_and_adopts_one(admin, client_of, write_rows, monkeypatch):
    monkeypatch.setattr(simulations, "COMPARED_LABELS", 40)
    monkeypatch.setattr(simulations, "COMPARED_SEEDS", 1)
    seed(admin.campaign, write_rows, 300, random_sample=True)
    client, url = client_of(admin), reverse("strategies", args=[admin.campaign_id])
    client.post(url)
    assert "Comparing." in client.post(url, follow=True).text
    jobs.compare(Comparison.objects.get().pk)

    page = client.get(url)
    assert {"random", "bald"} <= {curve.strategy for curve in page.context["curves"]}
    assert "<polyline" in page.text
    adopt = reverse("adopt", args=[admin.campaign_id])
    assert client.post(adopt, {"strategy": "guess"}).status_code == 400
    client.post(adopt, {"strategy": "bald"})
    assert run_round_now(Campaign.objects.get()).strategy == "bald"


def test_an_admin_sees_and_extends_the_words(make_campaign, join, client_of):
    campaign = make_campaign(300)
    client, url = client_of(join(campaign, role=Role.ADMIN)), reverse("words", args=[campaign.pk])
    run_round_now(campaign)
    assert client.get(url).context["prior"].words["bad"] == ["lol"]
    first = RevertPrior.objects.get().stamp

    assert "dude nincompoop" in client.post(url, {"bad": "Nincompoop,\ndude"}, follow=True).text
    run_round_now(campaign)
    assert RevertPrior.objects.get().stamp != first


@pytest.mark.parametrize("values", [[1, 1], [1 - 1e-16, 1 + 2e-16], [0, 0]])
def test_a_flat_curve_has_an_axis(values):
    axis = Axis.around(values, 0, 100)
    assert 0 <= float(axis.place(values[0])) <= 100
