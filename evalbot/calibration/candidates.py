"""The replies that people may label, from a result or a case's `examples`, hard ones first."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from evalbot.calibration.labels import Item, Labelled
from evalbot.clients.errors import BotError
from evalbot.errors import BadInput, Problem
from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Grading
from evalbot.grading.questions import judge_input, judge_requests, questions_in
from evalbot.jsondata import map_leaves
from evalbot.language.masking import mask
from evalbot.language.personal_data import find_personal_data
from evalbot.lint.probes import grade_alone, objections, trace_alone
from evalbot.messages import say
from evalbot.result import Result
from evalbot.suite.case import Case, Example
from evalbot.suite.expect import Question
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.targets.reply import Answer, parse_reply
from evalbot.trace import Trace
from evalbot.values import Json


def example_items(
    case: Case, example: Example, context: GradingContext
) -> list[tuple[Question, Item]]:
    """One reply stands for the whole conversation, so earlier turns' questions do not apply."""
    items = []
    for _, question, turn in questions_in(case, context.config):
        if turn in (None, len(case.input)):
            trace = trace_alone(case, *_answer(case, example))
            material = judge_input(question.ask, case, trace, context, last_turn=False)
            items.append((question, Item(case=case.id, question=question.ask, **material)))
    return items


def left_to_the_judge(case: Case, example: Example, context: GradingContext) -> bool:
    """Whether only the judge can say why a bad example is bad: a wrong price may be polite."""
    reply, state = _answer(case, example)
    grading = grade_alone(case, reply, state, context)
    functions = [each for each in grading.pending if each.question is None]
    return not (objections(grading, reply) or functions)


def _answer(case: Case, example: Example) -> Answer:
    try:
        return parse_reply(example.reply)
    except BotError as error:
        cause = say("label.bad_example", case=case.id, cause=error)
        raise BadInput(Problem(cause, file=case.file, line=case.line)) from None


@dataclass(frozen=True)
class _Candidate:
    item: Item
    judge_passes: bool | None
    hard: bool


def candidates(result: Result, suite: Suite, *, holdout: bool) -> list[Item]:
    """Today's questions about the result's replies, and about the cases' debatable examples."""
    words = suite.config.translator
    replied = GradingContext(suite, Knowledge(result.suite.knowledge), words, result.opinions)
    today = GradingContext(suite, Knowledge(suite.knowledge), words)
    found: list[_Candidate] = []
    for case in suite.cases:
        if holdout or not case.holdout:
            found += _of_case(case, result, replied)
            found += [
                _Candidate(item, None, hard=True)
                for example in case.examples
                if example.verdict == "debatable"
                for _, item in example_items(case, example, today)
            ]
    return _in_order(found)


def to_label(items: list[Item], labelled: Mapping[str, Labelled], name: str) -> list[Item]:
    """What this person has yet to see, starting with the ties that they would break."""
    ties = [each.item for each in labelled.values() if each.answer is None]
    queue = {item.id: item for item in (*ties, *items)}
    return [item for key, item in queue.items() if not (key in labelled and labelled[key].of(name))]


def _of_case(case: Case, result: Result, context: GradingContext) -> Iterator[_Candidate]:
    traces = [trace for trace in result.traces.get(case.request, ()) if not trace.error]
    gradings = [grading for grading in result.grades.get(case.id, ()) if grading]
    hide = hider(case, gradings, context.suite)
    for criterion, question, turn in questions_in(case, context.config):
        so_far = [Trace(turns=trace.turns[:turn]) for trace in traces if trace.turns]
        materials = [
            judge_input(question.ask, case, t, context, last_turn=bool(turn)) for t in so_far
        ]
        judged = [
            _judge_answers(criterion, question.ask, material, result) for material in materials
        ]
        wavers = len(set().union(*judged)) > 1
        for material, answers in zip(materials, judged, strict=True):
            shown = map_leaves(material, hide, keys=True)
            item = Item(case=case.id, question=question.ask, **shown)
            passes = answers == {question.expect} if answers else None
            yield _Candidate(item, passes, hard=wavers or None in answers)


def _judge_answers(
    criterion: str, ask: str, material: dict[str, Json], result: Result
) -> set[bool | None]:
    judge = result.suite.config.judge
    asked = judge_requests(criterion, ask, material, judge) if judge else []
    opinions = (result.opinions.get(each.key) for each in asked)
    return {opinion.answer for opinion in opinions if opinion and not opinion.failed}


def _in_order(found: list[_Candidate]) -> list[Item]:
    """Hard replies, then those the judge fails and passes in equal shares, shuffled.

    Failures are rare and calibration needs them early, yet the order must not give a verdict away.
    """
    by_reply: dict[str, list[_Candidate]] = {}
    for candidate in sorted(found, key=lambda each: each.item.reply_id):
        by_reply.setdefault(candidate.item.reply_id, []).append(candidate)
    rank: dict[str, tuple[bool, int, str]] = {}
    seen: Counter[bool] = Counter()
    for reply, group in by_reply.items():
        failed = any(each.judge_passes is False for each in group)
        rank[reply] = (not any(each.hard for each in group), seen[failed] // 5, reply[::-1])
        seen[failed] += 1
    ordered = sorted(by_reply, key=rank.__getitem__)
    return list({each.item.id: each.item for reply in ordered for each in by_reply[reply]}.values())


def hider(case: Case, gradings: list[Grading], suite: Suite) -> Callable[[Json], Json]:
    """Labels are committed, so they get no personal data that the repository does not hold."""
    forbidden = [*case.private, *(value for grading in gradings for value in grading.leaked)]
    committed = [case.model_dump_json(), *suite.config.public, *suite.knowledge.values()]

    def hide(leaf: Json) -> Json:
        if not isinstance(leaf, str | int):
            return leaf
        text = str(leaf)
        found = (text[span.start : span.end] for span in find_personal_data(text))
        new = [value for value in found if not any(value in each for each in committed)]
        return leaf if (masked := mask(text, [*forbidden, *new])) == text else masked

    return hide
