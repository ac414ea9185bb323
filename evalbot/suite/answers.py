"""Which of a case's `answers` the customer gives, and when. Running and grading both ask here."""

from collections.abc import Iterable, Sequence

from evalbot.language.asking import questions
from evalbot.language.facts import mentions
from evalbot.suite.case import Answer, Case
from evalbot.trace import Exchange, Reply


def next_answer(case: Case, turns: Sequence[Exchange]) -> Answer | None:
    """After the scripted turns: the first answer not yet given that the last reply asks for."""
    left = list(case.answers)
    for answer in answers_given(case, turns).values():
        left.remove(answer)
    return asked_for(left, questions(turns[-1].reply.text)) if left else None


def answers_given(case: Case, turns: Sequence[Exchange]) -> dict[int, Answer]:
    """By index in `turns`. Two answers may have the same words, so the question decides."""
    left, given = list(case.answers), {}
    for index in range(len(case.input), len(turns)):
        alike = [answer for answer in left if answer.say == turns[index].user]
        if alike and (answer := asked_for(alike, questions(turns[index - 1].reply.text))):
            given[index] = answer
            left.remove(answer)
    return given


def asked_for(answers: Sequence[Answer], asked: Sequence[str]) -> Answer | None:
    """The first whose `when` is in one of those questions."""
    fitting = (each for each in answers for words in each.when for q in asked if mentions(q, words))
    return next(fitting, None)


def unconfirmed(case: Case, turns: Sequence[Exchange]) -> Sequence[Exchange]:
    """The turns before the customer's go-ahead: all of them, if none came."""
    go_aheads = (index for index, answer in answers_given(case, turns).items() if answer.confirms)
    return turns[: next(go_aheads, None)]


def messages_for(case: Case, replies: Iterable[Reply]) -> list[str]:
    """What the user says to a bot whose replies are known beforehand. The last may have none."""
    messages, turns = [turn.user for turn in case.input], list[Exchange]()
    for reply in replies:
        if len(turns) < len(messages):
            turns.append(Exchange(user=messages[len(turns)], reply=reply))
            if len(turns) == len(messages) and (answer := next_answer(case, turns)):
                messages.append(answer.say)
    return messages
