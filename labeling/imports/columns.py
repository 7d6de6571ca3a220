"""Which of a file's columns answer which questions."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.questions import Answers, Question, Questionnaire
from labeling.imports.answers import read_answer
from labeling.sources.files import Row

REVERT_KEYS = ("reverted", "reverted_for_damage")  # Facts too, where they serve as proxy labels.


class AnswerColumns:
    """A column a question, or for a multiple choice a column of yes and no for each option."""

    def __init__(self, form: Questionnaire, renames: Mapping[str, str]) -> None:
        """`renames` leads from columns to questions, or to options such as `tone.praise`."""
        questions = {question.name: question for question in form.questions}
        options = [target for target in form.targets if target.question.type == "multiple"]
        known = [*questions, *(target.name for target in options)]
        if unknown := [name for name in renames.values() if name not in known]:
            raise Refusal(
                _("The form has no question “%(name)s”. It has: %(names)s.")
                % {"name": unknown[0], "names": ", ".join(known)}
            )
        columns = {name: name for name in questions if name not in renames.values()} | {**renames}
        self.of_questions = {x: questions[name] for x, name in columns.items() if name in questions}
        renamed = {name: column for column, name in renames.items()}
        self.of_options = [
            (each, [renamed.get(f"{each.name}.{x.word}", x.word) for x in each.options])
            for each in form.questions
            if each.type == "multiple"
        ]
        self.insisted = renames.keys()

    def take(self, row: Row) -> Answers:
        """The row's answers, whose columns it then no longer has."""
        answers: Answers = {}
        for column, question in self.of_questions.items():
            if (found := row.find(column)) is not None:
                answers[question.name] = read_answer(row, found, question)
                if found not in REVERT_KEYS:
                    del row.values[found]
        for question, columns in self.of_options:
            if question.name not in answers:
                answers |= self._take_options(row, question, columns)
        return {name: answer for name, answer in answers.items() if answer is not None}

    def _take_options(self, row: Row, question: Question, columns: list[str]) -> Answers:
        """All or none, since an option that is left out would count as a no."""
        if lacking := [column for column in columns if row.find(column) is None]:
            if self.insisted.isdisjoint(set(columns) - set(lacking)):
                return {}
            raise row.absence_refusal(lacking[0])
        ticks = list(map(row.boolean, columns))
        for column in columns:
            row.values.pop(row.find(column) or column, None)
        if all(tick is None for tick in ticks):
            return {}
        chosen = zip(question.options, ticks, strict=True)
        return {question.name: [option.value for option, tick in chosen if tick]}
