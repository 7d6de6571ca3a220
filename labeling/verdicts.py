"""What a task's labels come to, question by question."""

from collections.abc import Collection
from typing import NamedTuple

from labeling.models import Label, LabelSource
from labeling.questions import Answer, Answers, Question, Questionnaire


class Verdict(NamedTuple):
    answers: Answers
    source: str
    vote_count: int


def decide(questionnaire: Questionnaire, labels: Collection[Label]) -> Verdict:
    """By majority among the labels of the most trusted source."""
    source = min((label.source for label in labels), key=LabelSource.values.index)
    votes = [label.answers for label in labels if label.source == source]
    answers = {
        question.name: _majority(question, [vote.get(question.name) for vote in votes])
        for question in questionnaire.questions
    }
    return Verdict(answers, source, len(votes))


def _majority(question: Question, votes: list[Answer]) -> Answer:
    yes, no = votes.count(True), votes.count(False)
    if yes == no:
        return question.tie if yes else None
    return yes > no
