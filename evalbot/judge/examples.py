"""A case's `examples`, as questions to the judge."""

from evalbot.errors import BadInput, Problem
from evalbot.grading.grader import grade
from evalbot.grading.questions import questions_in, shown
from evalbot.grading.rules import Rules
from evalbot.judge.labels import Item
from evalbot.suite.case import Case, Example
from evalbot.suite.expect import Question
from evalbot.targets.faults import Fault
from evalbot.targets.reply import parse_reply
from evalbot.trace import Exchange, Trace


def example_items(case: Case, example: Example, rules: Rules) -> list[tuple[Question, Item]]:
    """One reply stands for the whole conversation, so earlier turns' questions do not apply."""
    items = []
    for _, question, turn in questions_in(case, rules.config):
        if turn in (None, len(case.input)):
            material = shown(question.ask, case, _trace(case, example), rules, last_turn=False)
            items.append((question, Item(case=case.id, question=question.ask, **material)))
    return items


def left_to_the_judge(case: Case, example: Example, rules: Rules) -> bool:
    """Whether only the judge can say why a bad example is bad: a wrong price may be polite."""
    trace = _trace(case, example)
    grading = grade(case, trace, rules)
    reply = trace.turns[0].reply
    # An example that shows no sources or calls is about its words.
    unshown = {"evidence"} if reply.sources is None else set()
    if reply.calls is None and reply.escalated is None:
        unshown |= {"action", "escalation"}
    failed = {name for name, each in grading.grades.items() if each.passed is False}
    guards = [each for each in grading.critical if not each.criterion]
    functions = [each for each in grading.pending if each.question is None]
    return not (failed - unshown or guards or functions)


def _trace(case: Case, example: Example) -> Trace:
    try:
        reply, state = parse_reply(example.reply)
    except Fault as error:
        cause = f"An example of `{case.id}` is not a reply: {error}"
        raise BadInput(Problem(cause, file=case.file, line=case.line)) from None
    asked = "\n".join(turn.user for turn in case.input)
    return Trace(turns=(Exchange(user=asked, reply=reply, state=state),), state=state)
