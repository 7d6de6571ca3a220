"""Single- and multiple-choice questions drive active learning, a model an option."""

import numpy as np
import pytest

from labeling.campaigns.setup import configure
from labeling.forms.questions import Option, Question, Questionnaire
from labeling.judging import queue
from labeling.learning.rounds import run_round_now
from labeling.learning.scoring import current_model
from labeling.models import Assignment, Role
from tests.builders import is_vandalism
from tests.volunteers import rev_id_of, work

OPTIONS = [Option("keep", "Keep"), Option("undo", "Undo"), Option("hide", "Hide")]
NOTES = Question("notes", "Notes", "text")


def form_of(kind):
    return Questionnaire([Question("act", "What now?", kind, options=OPTIONS), NOTES])


@pytest.mark.parametrize("kind", ["choice", "multiple"])
def test_each_chosen_option_is_learned_and_ranks_the_queue(make_campaign, join, client_of, kind):
    def answer(task_id):
        act = "undo" if is_vandalism(rev_id_of(task_id)) else "keep"
        return {"act": act if kind == "choice" else [act]}

    campaign = make_campaign(200, questionnaire=form_of(kind), audit_share=0)
    work(join(campaign), 60, answer)
    configure(campaign, quality_target="act.undo.roc_auc >= 0.99")
    done = run_round_now(campaign)

    fresh = list(campaign.tasks.filter(vote_count=0).values_list("item__key", "item__features"))
    scores = current_model(campaign).score_packed([bytes(packed) for _, packed in fresh])
    assert scores[0].keys() == {"act.keep", "act.undo"}  # Nobody has chosen the third.
    truth = [is_vandalism(int(key)) for key, _ in fresh]
    assert np.mean(np.equal([row["act.undo"] > row["act.keep"] for row in scores], truth)) > 0.95
    hand = Assignment.objects.filter(task__in=queue.deal(join(campaign, "Wim")))
    assert set(hand.values_list("strategy", "round")) == {(campaign.strategy, done.pk)}

    reviewer = client_of(join(campaign, "Rita", Role.REVIEWER))
    page = reviewer.get(f"/campaigns/{campaign.pk}/quality/", {"question": "act.undo"})
    assert page.context["found"].trained_on["yes"] == done.figures["act.undo"]["yes"] > 0


def test_a_form_with_nothing_to_learn_is_still_served(make_campaign, join, client_of):
    campaign = make_campaign(questionnaire=Questionnaire([NOTES]))
    work(join(campaign), 5, lambda _: {"notes": "Seen."})
    assert run_round_now(campaign).queue.exists()
    admin = client_of(join(campaign, "Olga", Role.ADMIN))
    for page in ("quality", "likely-damage", "model", "strategies", "downloads/model-card.md"):
        path = f"/campaigns/{campaign.pk}/{page}"
        assert admin.get(path, follow=True).status_code == 200
