"""Code's grades and alarms, as people mark them right or wrong.

A mark keeps the trial and whether it should pass, so that later rules can be tried on it.
"""

import datetime
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from pydantic import model_validator

from evalbot import keys
from evalbot.calibration.candidates import hider
from evalbot.calibration.labels import Item, Label, normalised
from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.grading.grades import GUARD_KINDS, Grade, Grading
from evalbot.jsondata import map_leaves
from evalbot.messages import say
from evalbot.result import Result
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.fields import Text
from evalbot.suite.judge import LABELS
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.trace import Trace
from evalbot.values import Json

GUARD = "guards."
_UNGRADED = {"__all__": {"reply": {"usage", "reasoning"}}}


class Graded(Item):
    """One grade of one trial. Its `question` is a criterion, or `guards.` and a guard."""

    request: Text
    passed: bool
    why: Text = ""
    masked: bool = False
    """Masking changed the grade, as it does a leak's, so the trial cannot be graded again."""
    trace: Trace

    @model_validator(mode="before")
    @classmethod
    def _with_conversation(cls, data: Json) -> Json:
        if not isinstance(data, dict) or "trace" not in data:
            return data
        steps: list[Json] = []
        for turn in Trace.model_validate(data["trace"]).turns:
            calls = [call.model_dump() for call in turn.reply.calls or ()]
            steps += [{"user": turn.user}, *calls, {"assistant": turn.reply.text}]
        return data | {"conversation": steps}

    @cached_property
    def material(self) -> dict[str, Json]:
        parts = {"request", "passed", "why", "masked", "trace"}
        return self.model_dump(mode="json", include=parts, exclude_defaults=True)

    @cached_property
    def trial(self) -> str:
        return keys.label(normalised([self.request, self.material["trace"]]))

    @cached_property
    def id(self) -> str:
        return keys.label([self.question, self.trial])

    @property
    def row(self) -> str:
        """A sheet says "right" of the grade it shows, and rules may change before it is back."""
        return f"{self.id}-{'pass' if self.passed else 'fail'}"

    def labelled(self, answer: bool, reason: str, by: str) -> "Mark":
        """`answer` is whether the grade is right."""
        fields = {name: getattr(self, name) for name in Graded.model_fields}
        today = datetime.date.today()
        return Mark(**fields, answer=answer == self.passed, reason=reason, by=by, date=today)

    def opposite(self) -> "Graded":
        fields = {name: getattr(self, name) for name in Graded.model_fields}
        return Graded(**fields | {"passed": not self.passed, "why": ""})


class Mark(Graded, Label):
    pass


def marks_path(folder: Path, config: Config) -> Path:
    """A file of their own: to 1.0.0, a mark among the labels would be an error."""
    labels = folder / (config.judge.labels if config.judge else LABELS)
    return labels.with_name(f"{labels.stem}.grades.yml")


def rules_alone(suite: Suite, knowledge: dict[str, str] | None = None) -> GradingContext:
    config = suite.config.model_copy(update={"judge": None})
    known = Knowledge(suite.knowledge if knowledge is None else knowledge)
    return GradingContext(suite.model_copy(update={"config": config}), known, config.translator)


def verdicts(grading: Grading, config: Config) -> dict[str, Grade]:
    """Each criterion's grade, then each guard's, which passes where it raises no alarm."""
    found = dict(grading.grades)
    alarms = [each for each in grading.critical if not each.criterion]
    optional = ["unsourced_claim"] if config.guards.amounts else []
    for kind in dict.fromkeys([*GUARD_KINDS, *optional, *(each.kind for each in alarms)]):
        own = [each for each in alarms if each.kind == kind]
        doubts = tuple(each.doubt for each in own if each.doubt)
        found[GUARD + kind] = Grade(not own, " ".join(each.reason for each in own), doubts)
    return found


def check_name(question: str, config: Config) -> str:
    if question.startswith(GUARD):
        return say("label.guard", kind=say.name("kind", question.removeprefix(GUARD)))
    return config.translator.name("criterion", question)


def grades_to_mark(result: Result, suite: Suite, *, holdout: bool) -> list[Item]:
    """Today's grades of the result's replies, the likeliest mistakes first."""
    context = rules_alone(suite, result.suite.knowledge)
    cases = (case for case in suite.cases if holdout or not case.holdout)
    ranked = sorted((r for c in cases for r in _of_case(c, result, context)), key=lambda r: r[0])
    return list({item.id: item for _, item in ranked}.values())


def _of_case(case: Case, result: Result, context: GradingContext) -> Iterator[tuple[int, Graded]]:
    traces = [trace for trace in result.traces.get(case.request, ()) if not trace.error]
    gradings = [grade(case, trace, context) for trace in traces]
    trials = [verdicts(grading, context.config) for grading in gradings]
    hide = hider(case, gradings, context.suite)
    for trace, grades in zip(traces, trials, strict=True):
        kept = trace.model_dump(
            mode="json", include={"turns", "state", "state_before"}, exclude={"turns": _UNGRADED}
        )
        shown = Trace.model_validate(_hidden(kept, hide))
        again = verdicts(grade(case, shown, context), context.config)
        for name, found in grades.items():
            if found.passed is None:
                continue
            item = Graded(
                case=case.id,
                question=name,
                request=case.request,
                passed=found.passed,
                why=hide(found.reason),
                masked=name not in again or again[name].passed != found.passed,
                trace=shown,
            )  # type: ignore[call-arg]
            wavers = any(each.get(name, found).passed != found.passed for each in trials)
            signs = [found.doubts, not found.passed, wavers, not name.startswith(GUARD), True]
            yield next(rank for rank, sign in enumerate(signs) if sign), item


def _hidden(value: Json, hide: Json) -> Json:
    """Every text of the bot's, and none of our own fields' names."""
    if isinstance(value, list):
        return [_hidden(each, hide) for each in value]
    if not isinstance(value, dict):
        return hide(value)
    free = ("args", "result", "state", "state_before")
    return {
        name: map_leaves(each, hide, keys=True) if name in free else _hidden(each, hide)
        for name, each in value.items()
    }
