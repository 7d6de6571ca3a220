"""Automatic labels from a wiki's templates, which give a model before anyone has judged.

A template says what its message does, and what it does not. A message without one may do anything,
so it gets no label. Each mix of tones has few examples, so people's labels soon outweigh them.
"""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils import timezone

from labeling.forms.questions import Answers, Question
from labeling.judging.verdicts import settle_again
from labeling.kinds import markup
from labeling.models import Campaign, ColdStart, Label, LabelSource, Split, Task
from labeling.models.tasks import PEOPLE, TaskQuerySet
from labeling.support.digests import digest
from labeling.support.locks import turn_to_write
from labeling.talk import lexicons
from learner.messages import wikitext
from learner.messages.patterns import Patterns

TONES = {
    "welcome": {"praise"},
    "barnstar": {"praise"},
    "warning": {"criticism", "warning"},
    "policy": {"teaching"},
}
PER_MIX, PER_TEMPLATE = 20, 3
OPENING_WORDS = 40
READ = 5000  # Of the stored random order, so that the cost stops growing with the pool.


def tones_in(text: str, patterns: Patterns) -> frozenset[str]:
    """A policy link alone is no template. A welcome that warns is left to people."""
    found = patterns.found_in(text)
    if found <= {"policy"} or ("warning" in found and found & {"welcome", "barnstar"}):
        return frozenset()
    return frozenset(tone for kind in found for tone in TONES[kind])


def refresh(campaign: Campaign) -> None:
    """Does nothing unless the patterns, the form or the pool have changed."""
    tasks = campaign.tasks.filter(split=Split.TRAIN, state=Task.State.READY)
    patterns = lexicons.patterns_of(campaign.wiki)
    stamp = digest(patterns.as_dict(), campaign.form_id, tasks.count())
    state = ColdStart.objects.get_or_create(campaign=campaign)[0]
    if state.stamp == stamp:
        return
    others = campaign.labels.current().filter(source=LabelSource.AUTOMATIC)
    taken = others.exclude(pk__among=state.label_ids).values("task")
    free = tasks.exclude(verdict_source__in=PEOPLE).exclude(pk__in=taken)
    question = _tone_question(campaign)
    wanted = dict(_answers(question, free, patterns)) if question else {}
    with turn_to_write(campaign.wiki):
        state.refresh_from_db()
        state.stamp, state.label_ids = stamp, _relabel(campaign, state.label_ids, wanted)
        state.save()


def other_labels(campaign: Campaign) -> QuerySet[Label]:
    """Those that did not come from templates, and so cannot be made again."""
    if not (state := ColdStart.objects.filter(campaign=campaign).first()):
        return campaign.labels.all()
    outdated = Q(source=LabelSource.AUTOMATIC, superseded_at__isnull=False)
    return campaign.labels.exclude(Q(pk__among=state.label_ids) | outdated)


def withdraw(campaign: Campaign) -> None:
    """With the tones stored from them. The caller holds the wiki's lock."""
    if state := ColdStart.objects.filter(campaign=campaign).first():
        _relabel(campaign, state.label_ids, {})
        campaign.predictions.all().delete()
        state.stamp, state.label_ids = "", []
        state.save()


def _tone_question(campaign: Campaign) -> Question | None:
    for question in campaign.form.questionnaire.questions:
        values = {option.value for option in question.options}
        if question.type == "multiple" and values == set().union(*TONES.values()):
            return question
    return None


def _answers(
    question: Question, tasks: TaskQuerySet, patterns: Patterns
) -> Iterator[tuple[int, Answers]]:
    for task_id, tones in _examples(tasks, patterns):
        chosen = [option.value for option in question.options if option.value in tones]
        yield task_id, {question.name: [*chosen]}


def _examples(tasks: TaskQuerySet, patterns: Patterns) -> Iterator[tuple[int, frozenset[str]]]:
    mixes, copies = Counter[frozenset[str]](), Counter[object]()
    in_order = tasks.order_by("position").values_list("pk", "item__text__body")
    for task_id, body in in_order[:READ].iterator():
        tones = tones_in(text := markup.unpack(body or b""), patterns)
        if not tones or mixes[tones] == PER_MIX:
            continue
        template = tones, _skeleton(text)
        if copies[template] < PER_TEMPLATE:
            copies[template] += 1
            mixes[tones] += 1
            yield task_id, tones


def _skeleton(text: str) -> tuple[str, ...]:
    """Much the same for copies of a template, since names, titles and dates have capitals."""
    words = (word for word in wikitext.wording(text).split() if word.isalpha())
    return tuple(word for word in words if word == word.lower())[:OPENING_WORDS]


def _relabel(campaign: Campaign, label_ids: list[int], wanted: dict[int, Answers]) -> list[int]:
    """Returns the labels that now stand."""
    complete = campaign.form.questionnaire.complete
    answers = {task_id: complete(said, partial=True) for task_id, said in wanted.items()}
    earlier = Label.objects.current().filter(pk__in=label_ids)
    kept = {each.task_id: each.pk for each in earlier if answers.get(each.task_id) == each.answers}
    outdated = {each.task_id: each.pk for each in earlier if each.task_id not in kept}
    Label.objects.filter(pk__in=outdated.values()).update(superseded_at=timezone.now())
    new = Label.objects.bulk_create(
        Label(campaign=campaign, task_id=task_id, source=LabelSource.AUTOMATIC, answers=said)
        for task_id, said in answers.items()
        if task_id not in kept
    )
    settle_again(campaign, sorted({*outdated, *(each.task_id for each in new)}))
    return [*kept.values(), *(each.pk for each in new)]
