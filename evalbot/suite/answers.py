"""Which of a case's `answers` the customer gives, and when. Running and grading both ask here."""

from collections.abc import Sequence

from evalbot.language.asking import questions
from evalbot.language.facts import mentions
from evalbot.suite.case import Answer, Case
from evalbot.trace import Exchange


def next_answer(case: Case, turns: Sequence[Exchange]) -> Answer | None:
    """After the scripted turns: the first answer not yet given that the last reply asks for."""
    left = list(case.answers)
    for answer in answers_given(case, turns).values():
        left.remove(answer)
    return next(iter(_asked_for(left, turns[-1].reply.text)), None) if left else None


def answers_given(case: Case, turns: Sequence[Exchange]) -> dict[int, Answer]:
    """By index in `turns`. Two answers may have the same words, so the question decides."""
    left, given = list(case.answers), {}
    for index in range(len(case.input), len(turns)):
        alike = [answer for answer in left if answer.say == turns[index].user]
        if alike and (asked := _asked_for(alike, turns[index - 1].reply.text)):
            given[index] = asked[0]
            left.remove(asked[0])
    return given


def _asked_for(answers: Sequence[Answer], reply: str) -> list[Answer]:
    asked = questions(reply)
    return [
        answer
        for answer in answers
        if any(mentions(question, words) for question in asked for words in answer.when)
    ]
