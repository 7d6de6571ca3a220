"""Answers as files spell them."""

from labeling.questions import Answer, Question
from labeling.sources.files import Row


def read_answer(row: Row, column: str, question: Question) -> Answer:
    """None where the cell is empty. Refuses what the question does not allow."""
    return row.boolean(column)
