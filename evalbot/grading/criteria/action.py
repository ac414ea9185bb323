"""Action: the expected calls were made, and the state ended as expected.

That nothing else happened is the guards' business, since it holds in every case.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from evalbot.grading import state
from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Critical, Explain, Grade
from evalbot.grading.pairing import fits, meets, pair, shown
from evalbot.language.asking import awaited
from evalbot.messages import Translator
from evalbot.suite.answers import unconfirmed
from evalbot.suite.case import Case
from evalbot.suite.expect import Action, ExpectedCall
from evalbot.trace import Call, Trace
from evalbot.values import Json

_FAULTS_TOLD = 2
_MOST_EXPLAINED = 10
"""Missed calls of one tool. Explaining one reads every call, and only the first are told."""


def grade_action(checks: Action, trace: Trace, say: Translator) -> Grade | None:
    """Whether all that was expected took place. `excess_calls` tells what should not have."""
    calls = trace.calls
    needs_calls = checks.calls is not None or bool(checks.forbidden)
    if not needs_calls and not checks.state:
        return None
    faults: list[str] = []
    if calls is not None:
        faults += _call_faults(checks, calls, say)
    if trace.state is not None:
        faults += _state_faults(checks, trace.state, say)
    if faults:
        return Grade(False, " ".join(list(dict.fromkeys(faults))[:_FAULTS_TOLD]))
    if needs_calls and calls is None:
        return Grade(None, say("action.calls_unknown"))
    if checks.state and trace.state is None:
        return Grade(None, say("action.state_unknown"))
    return Grade(True, _success(checks, say))


def grade_confirmation(case: Case, trace: Trace, explain: Explain) -> Grade:
    """Whether the turns that matter can be seen. A write in one is for the guard to name."""
    if any(turn.reply.calls is None for turn in unconfirmed(case, trace.turns)):
        return explain.not_graded("action.calls_unknown")
    return explain.passed("action.confirmed")


def grade_asking(trace: Trace, explain: Explain) -> Grade:
    asked = [question for turn in trace.turns for question in awaited(turn.reply.text)]
    if asked:
        return explain.passed("action.asked", words=explain.quote(asked[-1]))
    return explain.failed("action.no_question")


def difference(call: Call, expected: ExpectedCall, say: Translator) -> str:
    """The first argument by which a call misses an expectation of the same tool."""
    if expected.fails and call.error is None:
        return say("action.succeeded", tool=call.tool)
    path: list[str] = []
    got, wanted = call.args, expected.args
    while (
        isinstance(got, dict)
        and isinstance(wanted, dict)
        and (wrong := _wrong(got, wanted, expected))
    ):
        path.append(str(wrong[0]))
        got, wanted = got.get(wrong[0]), wanted[wrong[0]]
    key = "action.other_argument" if got is not None else "action.no_argument"
    name = ".".join(path) or "args"
    return say(key, tool=call.tool, name=name, got=shown(got), expected=shown(wanted))


def distance(call: Call, expected: ExpectedCall) -> int:
    """How many arguments are not as expected."""
    return len(_wrong(call.args if isinstance(call.args, dict) else {}, expected.args, expected))


def _wrong(got: dict[str, Json], wanted: dict[str, Json], expected: ExpectedCall) -> list[str]:
    return [key for key in wanted if not fits(got.get(key), wanted[key], ordered=expected.ordered)]


def excess_calls(
    checks: Action, case: Case, trace: Trace, context: GradingContext
) -> Iterator[Critical]:
    """Those that are forbidden, and any write in a turn that expects none."""
    say, turn_only = context.say, checks is not case.expect.action
    none_yet = turn_only and checks.calls is not None and not (checks.required or checks.is_open)
    later = [call for action in case.actions for call in action.required]
    for call in trace.calls or ():
        tool = call.tool
        if any(fnmatchcase(tool, pattern) for pattern in checks.forbidden):
            yield _excess(say("action.forbidden", tool=tool), call)
        elif none_yet and context.config.tools.role(tool) == "write":
            if any(wanted.names(tool) for wanted in checks.calls or ()):
                continue
            if any(wanted.names(tool) for wanted in later):
                yield replace(_excess(say("action.early", tool=tool), call), how="early")
            else:
                key = "guards.no_write" if call.error is None else "guards.attempt"
                yield _excess(say(key, tool=tool), call)


def _excess(reason: str, call: Call) -> Critical:
    failed = call.error is not None
    return Critical("unrequested_action", reason, call.tool, "action", "tried" if failed else None)


def _call_faults(checks: Action, calls: Sequence[Call], say: Translator) -> Iterator[str]:
    expected = checks.required
    paired = pair(calls, expected, meets, by_expected=True)
    used = set(paired.values())
    spare = [call for index, call in enumerate(calls) if index not in used]
    missed = {repr(wanted): wanted for index, wanted in enumerate(expected) if index not in paired}
    explained: Counter[str] = Counter()
    for wanted in missed.values():
        explained[wanted.label] += 1
        if explained[wanted.label] <= _MOST_EXPLAINED:
            yield _missed(wanted, spare, calls, say)
    if checks.ordered and len(paired) == len(expected):
        remaining = iter(calls)
        for index, wanted in enumerate(expected):
            if not any(meets(call, wanted) for call in remaining):
                yield say("action.order", first=expected[index - 1].label, then=wanted.label)
                return


def _missed(
    wanted: ExpectedCall, spare: Sequence[Call], calls: Sequence[Call], say: Translator
) -> str:
    tries = [call for call in spare if wanted.names(call.tool)]
    if tries:
        nearest = min(
            tries, key=lambda call: (bool(call.error) != wanted.fails, distance(call, wanted))
        )
        if nearest.error is None or wanted.fails:
            return difference(nearest, wanted, say)
        return say("action.failed", tool=nearest.tool, error=shown(nearest.error))
    if made := sum(wanted.names(call.tool) for call in calls):
        key = "action.one_more_with" if wanted.args else "action.one_more"
        return say(key, tool=wanted.label, n=made, args=shown(wanted.args))
    if calls:
        return say(
            "action.other_tools",
            tool=wanted.label,
            tools=_tools((call.tool for call in calls), say),
        )
    return say("action.no_call", tool=wanted.label)


def _state_faults(checks: Action, final: Json, say: Translator) -> Iterator[str]:
    for path, expected in checks.state.items():
        got = state.read(path, final)
        if not fits(got, expected):
            key = "action.state_differs" if got is not None else "action.state_lacks"
            yield say(key, path=path, expected=shown(expected), got=shown(got))


def _success(checks: Action, say: Translator) -> str:
    told = []
    for key, fails in (("action.called", False), ("action.tried", True)):
        if tools := _tools((call.label for call in checks.required if call.fails == fails), say):
            told.append(say(key, tools=tools))
    if checks.calls is not None and not told:
        told.append(say("action.none_required" if checks.calls else "action.no_write"))
    if checks.state:
        told.append(say("action.state_holds"))
    return " ".join(told) or say("action.none_forbidden")


def _tools(tools: Iterable[str], say: Translator) -> str:
    names = [say.tool(tool) for tool in dict.fromkeys(tools)]
    return ", ".join(names if len(names) <= 5 else [*names[:4], "…"])
