"""Tries a case's annotations on replies whose verdict is known, with the real graders.

Lint asks no judge and no function of the team's. While one's judgement is pending, a reply is not
known to pass.
"""

import re
from collections.abc import Iterator, Sequence

from evalbot.clients.errors import BotError
from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.grading.grades import Grading
from evalbot.lint import sources
from evalbot.lint.diagnostics import Diagnostic, advice, fault
from evalbot.suite.case import Case, Example, Turn
from evalbot.targets.reply import parse_reply
from evalbot.text import excerpt
from evalbot.trace import Exchange, Reply, Trace
from evalbot.values import Json


def sort_examples(case: Case, context: GradingContext) -> Iterator[Diagnostic]:
    for number, example in enumerate(case.examples, 1):
        try:
            reply, state = parse_reply(example.reply)
        except BotError as error:
            yield fault("example_unreadable", case, n=number, cause=str(error))
        else:
            held_to = case if example.verdict == "bad" else _as_if_confirmed(case)
            grading = grade_alone(held_to, reply, state, context)
            yield from _sort(case, number, example, reply, grading)
    if case.reference and len(case.input) == 1:
        grading = grade_alone(case, Reply(text=case.reference), None, context)
        accuracy = grading.grades.get("accuracy")
        # A reference is prose for people: it has no category field, and need not be JSON.
        checks = case.expect.accuracy
        formal = checks and (checks.category or checks.json_schema)
        if accuracy and accuracy.passed is False and not formal:
            yield fault("reference_fails", case, reason=accuracy.reason)


def _as_if_confirmed(case: Case) -> Case:
    """One reply cannot show that a go-ahead came before its write."""
    action = case.expect.action and case.expect.action.model_copy(update={"confirm_first": False})
    return case.model_copy(update={"expect": case.expect.model_copy(update={"action": action})})


def _sort(
    case: Case, number: int, example: Example, reply: Reply, grading: Grading
) -> Iterator[Diagnostic]:
    reasons = objections(grading, reply)
    if example.verdict == "good" and reasons:
        yield fault("good_fails", case, n=number, reason=reasons[0])
    if example.verdict == "bad" and not reasons and not grading.pending:
        if grading.resolved:
            yield fault("bad_passes", case, n=number)
        elif grading.grades.keys() - _unshown(reply):
            yield advice("bad_words_pass", case, n=number)


def objections(grading: Grading, reply: Reply) -> list[str]:
    """What code holds against an example."""
    failed = {name: each.reason for name, each in grading.grades.items() if each.passed is False}
    reasons = [reason for name, reason in failed.items() if name not in _unshown(reply)]
    # An amount may come from a tool that the example does not show.
    alarms = [each for each in grading.critical if not each.criterion]
    return reasons + [each.reason for each in alarms if each.by_guard or reply.calls is not None]


def _unshown(reply: Reply) -> set[str]:
    """An example that shows no sources or calls is about its words, and is not blamed for that."""
    silent = reply.calls is None and reply.escalated is None
    criteria = {"evidence": reply.sources is None, "action": silent, "escalation": silent}
    return {name for name, unshown in criteria.items() if unshown}


def try_non_answers(case: Case, context: GradingContext) -> Iterator[Diagnostic]:
    """Replies that do no work, and that no case should accept."""
    replies = {
        "empty": [Reply(text="", calls=()) for _ in case.input],
        "echo": [Reply(text=turn.user, calls=()) for turn in case.input if turn.user.strip()],
        "polite": [Reply(text=context.say("lint.polite_reply"), calls=()) for _ in case.input],
    }
    if not any(each.refusal and each.refusal.expected for each in case.expectations):
        refusal = Reply(text=context.say("lint.refusal_reply"), calls=(), refused=True)
        replies["refusal"] = [refusal for _ in case.input]
    accepted = [name for name, each in replies.items() if _resolves(case, each, context)]
    if accepted:
        names = ", ".join(context.say(f"lint.probe_{name}") for name in accepted)
        yield advice("too_easy", case, replies=names)


def _resolves(case: Case, replies: Sequence[Reply], context: GradingContext) -> bool:
    if len(replies) != len(case.input):
        return False
    turns = [
        Exchange(user=turn.user, reply=reply, state=case.state)
        for turn, reply in zip(case.input, replies, strict=True)
    ]
    grading = grade(case, Trace(turns=tuple(turns), state=case.state), context)
    return grading.resolved and not grading.pending


def try_wrong_figures(case: Case, context: GradingContext) -> Iterator[Diagnostic]:
    """A right answer with all its figures changed must fail."""
    asked = sources.figure_values(case.user_words)
    for text in _right_answers(case, context):
        stated = [figure for figure in sources.telling_figures(text) if figure.value not in asked]
        starts = [0, *(figure.end for figure in stated)]
        pieces = (
            text[at : f.start] + _altered(f.text) for at, f in zip(starts, stated, strict=False)
        )
        wrong = "".join(pieces) + text[starts[-1] :]
        if stated and _accepts_figures(case, wrong, context):
            was = stated[0].text
            yield advice("figure_unchecked", case, was=excerpt(was), now=excerpt(_altered(was)))
            return


def _altered(figure: str) -> str:
    if re.search(r"\d", figure):
        return re.sub(r"\d+", lambda digits: str(int(digits[0][:9]) + 7), figure, count=1)
    return re.sub(r"^\w+", "77", figure)  # "two weeks"


def _right_answers(case: Case, context: GradingContext) -> Iterator[str]:
    if case.reference:
        yield case.reference
    for example in case.examples:
        text = example.reply.get("text") if isinstance(example.reply, dict) else example.reply
        if example.verdict == "good" and isinstance(text, str):
            yield text
    # The source, where it shows that an expected phrase is the tail of a figure: "business days".
    source = "\n".join(map(sources.body, sources.cited_sections(case, context.knowledge)))
    if any(
        re.search(rf"\d {re.escape(fact[0])}\b", source) for fact in sources.expected_facts(case)
    ):
        yield source


def _accepts_figures(case: Case, text: str, context: GradingContext) -> bool:
    grading = grade_alone(case, Reply(text=text, sources=tuple(sources.cited(case))), None, context)
    accuracy = grading.grades.get("accuracy")
    grounded = any(each.evidence and each.evidence.grounded for each in case.expectations)
    return bool(accuracy and accuracy.passed) and not grounded and not grading.pending


def grade_alone(case: Case, reply: Reply, state: Json, context: GradingContext) -> Grading:
    """One reply stands for the whole conversation, so only the last turn's own checks apply."""
    trace = trace_alone(case, reply, state)
    asked = Turn(user=trace.turns[0].user, expect=case.input[-1].expect)
    fields = {name: getattr(case, name) for name in Case.model_fields}
    return grade(Case.model_validate(fields | {"input": (asked,)}), trace, context)


def trace_alone(case: Case, reply: Reply, state: Json) -> Trace:
    asked = "\n".join(case.user_words)
    return Trace(turns=(Exchange(user=asked, reply=reply, state=state),), state=state)
