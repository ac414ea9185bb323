"""Tell an added answer that lets a bot ask from one that would cover a fault.

Main's form of the case still runs without it. There, a bot that stops to ask is forgiven only what
it goes on to do once it is answered, under main's own annotations.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from evalbot.language.asking import awaited, questions
from evalbot.language.facts import instead_of, mentions
from evalbot.language.sentences import sentences
from evalbot.suite.answers import asked_for, messages_for
from evalbot.suite.case import Case
from evalbot.trace import Trace
from evalbot.verdict.cases import CaseResult, Trial

_CAN_WAIT = {"accuracy", "evidence", "action"}
"""A refusal or a hand-over that needs prompting is a missed one."""


def with_answers(old: Case, new: Case) -> Case | None:
    """If the bot sees no other change. Only the words that confirmed on main still confirm."""
    go_aheads = {answer.say for answer in old.answers if answer.confirms}
    answers = (each.model_copy(update={"confirms": each.say in go_aheads}) for each in new.answers)
    longer = old.model_copy(update={"answers": tuple(answers)})
    return longer if old.request != longer.request == new.request else None


def as_far_as(case: Case, trace: Trace) -> Trace:
    """The start of a longer conversation, for as long as this case would have said the same."""
    said = messages_for(case, (turn.reply for turn in trace.turns))
    alike = takewhile(lambda each: each[0].user == each[1], zip(trace.turns, said, strict=False))
    turns = tuple(turn for turn, _ in alike)
    if not turns or turns == trace.turns:
        return trace
    return trace.model_copy(update={"turns": turns, "state": turns[-1].state})


def carried_on(short: CaseResult, longer: CaseResult, on_main: CaseResult) -> CaseResult:
    """The pull request's result on main's form of a case, less what only awaited an answer."""
    known = {error.identity for error in on_main.critical}
    if any(error.identity not in known for error in longer.critical):
        return short
    met = {name: each for name, each in longer.grades.items() if each.passed and name in _CAN_WAIT}
    facts = [
        wording
        for expect in short.case.expectations
        for fact in (expect.accuracy.contains if expect.accuracy else ())
        for wording in fact
    ]
    before, after = ("\n\n".join(each.case.user_words) for each in (short, longer))
    handed = any(mentions(after, fact) and not mentions(before, fact) for fact in facts)

    def carry_on(trial: Trial) -> Trial:
        trace, grading = trial.trace, trial.grading
        if not asked_for(longer.case.answers, awaited(trace.turns[-1].reply.text)):
            return trial
        later = dict(met)
        if handed or _misstates(trace, facts):
            later.pop("accuracy", None)
        kept = tuple(error for error in grading.critical if error.criterion not in later)
        return Trial(trace, replace(grading, grades=grading.grades | later, critical=kept))

    return replace(short, trials=tuple(map(carry_on, short.trials)))


def _misstates(trace: Trace, facts: Sequence[str]) -> bool:
    """A wrong figure is not mended by a second try. One that the user gave is only repeated."""
    asked, heard = questions(trace.text), "\n\n".join(turn.user for turn in trace.turns)
    told = "\n\n".join(each for each in sentences(trace.text) if each not in asked)
    rivals = (instead_of(told, fact) for fact in facts if not mentions(told, fact))
    return any(rival and not mentions(heard, rival) for rival in rivals)
