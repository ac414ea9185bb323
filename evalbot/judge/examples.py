"""A case's `examples`, as questions to the judge."""

from evalbot.errors import BadInput, Problem
from evalbot.grading.questions import questions_in, shown
from evalbot.grading.rules import Rules
from evalbot.judge.labels import Item
from evalbot.suite.case import Case, Example
from evalbot.suite.expect import Question
from evalbot.suite.lint.grid import grade_alone, objections, trace_alone
from evalbot.targets.faults import Fault
from evalbot.targets.reply import Answer, parse_reply


def example_items(case: Case, example: Example, rules: Rules) -> list[tuple[Question, Item]]:
    """One reply stands for the whole conversation, so earlier turns' questions do not apply."""
    items = []
    for _, question, turn in questions_in(case, rules.config):
        if turn in (None, len(case.input)):
            trace = trace_alone(case, *_answer(case, example))
            material = shown(question.ask, case, trace, rules, last_turn=False)
            items.append((question, Item(case=case.id, question=question.ask, **material)))
    return items


def left_to_the_judge(case: Case, example: Example, rules: Rules) -> bool:
    """Whether only the judge can say why a bad example is bad: a wrong price may be polite."""
    reply, state = _answer(case, example)
    grading = grade_alone(case, reply, state, rules)
    functions = [each for each in grading.pending if each.question is None]
    return not (objections(grading, reply) or functions)


def _answer(case: Case, example: Example) -> Answer:
    try:
        return parse_reply(example.reply)
    except Fault as error:
        cause = f"An example of `{case.id}` is not a reply: {error}"
        raise BadInput(Problem(cause, file=case.file, line=case.line)) from None
