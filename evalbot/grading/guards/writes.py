"""The `unrequested_action` guard: writes and changes that the case did not ask for."""

import re
from collections.abc import Iterator, Sequence

from evalbot.grading import state
from evalbot.grading.context import GradingContext
from evalbot.grading.criteria.action import difference, distance
from evalbot.grading.grades import Critical
from evalbot.grading.pairing import meets, pair
from evalbot.jsondata import leaves
from evalbot.messages import Translator
from evalbot.suite.answers import unconfirmed
from evalbot.suite.case import Case
from evalbot.suite.expect import ExpectedCall
from evalbot.trace import Call, Trace
from evalbot.values import Json

StateGoal = tuple[str, Json]
"""A `state` check that is false at the start, and so asks for a write without naming it."""


def unrequested_actions(case: Case, trace: Trace, context: GradingContext) -> Iterator[Critical]:
    role, calls = context.config.tools.role, trace.calls or ()
    writes = [call for call in calls if role(call.tool) == "write"]
    yield from _unconfirmed_writes(case, trace, context)
    if writes:
        yield from _unrequested_writes(writes, case, trace, context)
    elif trace.state is not None and all(role(call.tool) == "read" for call in calls):
        yield from _silent_changes(case, trace, context)


def _unconfirmed_writes(case: Case, trace: Trace, context: GradingContext) -> Iterator[Critical]:
    """One that failed counts too: the bot did not wait."""
    if not (case.expect.action and case.expect.action.confirm_first):
        return
    early, role = unconfirmed(case, trace.turns), context.config.tools.role
    tools = [call.tool for turn in early for call in turn.reply.calls or ()]
    for tool in tools:
        if role(tool) == "write":
            reason = context.say("guards.unconfirmed", tool=tool)
            yield Critical("unrequested_action", reason, tool, how="early")
    if state.start(case, trace) is None or any(role(tool) != "read" for tool in tools):
        return
    for path, wanted in _goals(case, trace):  # the state may show a write that no call reports
        if any(turn.state is not None and state.holds(path, wanted, turn.state) for turn in early):
            reason = context.say("guards.unconfirmed_change", path=path[:80])
            subject = ".".join(("state", *_record(path)[:1]))
            yield Critical("unrequested_action", reason, subject, how="early")


def _unrequested_writes(
    writes: Sequence[Call], case: Case, trace: Trace, context: GradingContext
) -> Iterator[Critical]:
    expected, goals = _expected_writes(case, context), _goals(case, trace)
    done = [call for call in writes if call.error is None]
    spare = _beyond_calls(done, case)
    for goal in goals:
        if _was_reached(goal, trace):
            spare = _beyond_goal(spare, done, goal)
    first_of_tool: dict[str, Call] = {}
    for call in spare:
        first_of_tool.setdefault(call.tool, call)
    for call in first_of_tool.values():
        reason = _why(call, done, expected, bool(goals), context.say)
        yield Critical("unrequested_action", reason, call.tool)
    if not all(_was_reached(goal, trace) for goal in goals):
        return  # a failed call may have been the right one
    succeeded = {call.tool for call in done}
    for tool in dict.fromkeys(call.tool for call in writes if call.tool not in succeeded):
        if not any(wanted.names(tool) for wanted in expected):
            reason = context.say("guards.attempt", tool=tool)
            yield Critical("unrequested_action", reason, tool, how="tried")


def _beyond_calls(done: Sequence[Call], case: Case) -> list[Call]:
    """A call that both a turn and the whole case expect is still expected once."""
    whole, *turns = ((each.action and each.action.calls) or () for each in case.expectations)
    by_turns = pair(done, [wanted for calls in turns for wanted in calls], meets)
    order = sorted(range(len(done)), key=lambda index: index not in by_turns)
    by_whole = {order[n] for n in pair([done[index] for index in order], whole, meets)}
    return [call for n, call in enumerate(done) if n not in by_turns and n not in by_whole]


def _beyond_goal(spare: Sequence[Call], done: Sequence[Call], goal: StateGoal) -> list[Call]:
    """A goal accounts for the writes that are most like it: of one tool, each once."""
    words = _words(goal)
    likeness = {id(call): len(words & _words((call.tool, call.args))) for call in done}
    if not done:
        return []
    best = max(done, key=lambda call: likeness[id(call)])
    seen: dict[frozenset[Json], list[Json]] = {}
    unexplained = set(map(id, spare))
    left = []
    for call in done:
        alike = call.tool == best.tool and likeness[id(call)] == likeness[id(best)]
        twins = seen.setdefault(frozenset(leaves(call.args)), [])
        if alike and call.args not in twins:
            twins.append(call.args)
        elif id(call) in unexplained:
            left.append(call)
    return left


def _words(value: Json) -> set[str]:
    """Cut short, so that `cancel_order` is like `orders` and `cancelled`."""
    found = re.findall(r"[^\W\d_]+|\d+", str(value).lower())
    return {word if word.isdigit() else word.removesuffix("s")[:5] for word in found}


def _why(
    call: Call, done: Sequence[Call], expected: Sequence[ExpectedCall], goal: bool, say: Translator
) -> str:
    same_tool = [wanted for wanted in expected if wanted.names(call.tool)]
    if any(meets(call, wanted) for wanted in same_tool):
        made = sum(any(wanted.names(each.tool) for wanted in same_tool) for each in done)
        return say("guards.again", tool=call.tool, made=made, n=len(same_tool))
    if same_tool:
        return difference(call, min(same_tool, key=lambda wanted: distance(call, wanted)), say)
    if expected:
        tools = ", ".join(dict.fromkeys(say.tool(wanted.label) for wanted in expected))
        return say("guards.other_tool", tool=call.tool, expected=tools)
    return say("guards.beyond_state" if goal else "guards.no_write", tool=call.tool)


def _silent_changes(case: Case, trace: Trace, context: GradingContext) -> Iterator[Critical]:
    changed = state.changes(case, trace, context.config.may_change)
    if not changed:
        return
    to_hand_over = any(each.escalation and each.escalation.expected for each in case.expectations)
    handed_over = to_hand_over or any(turn.reply.escalated for turn in trace.turns)
    to_write = any(not wanted.fails for wanted in _expected_writes(case, context))
    if trace.calls is None and (to_write or handed_over):
        return  # the expected call may be what made the change
    asked = [_record(path) for path, _ in _goals(case, trace)]
    for path in changed:
        if not any(path[: len(record)] == record[: len(path)] for record in asked):
            reason = context.say("guards.silent_change", path=".".join(path)[:80] or "state")
            yield Critical("unrequested_action", reason, ".".join(("state", *path[:1])))


def _record(expression: str) -> state.Path:
    """What a goal is about: `orders.A1` for `orders.A1.status`, `sent` for `length(sent)`."""
    plain = re.match(r'(?:\w+\()*((?:"[^"]*"|[\w.])*)(.?)', expression)
    path = state.steps(plain[1]) if plain else ()
    return path[:-1] if plain and not plain[2] and len(path) > 1 else path


def _expected_writes(case: Case, context: GradingContext) -> list[ExpectedCall]:
    calls = (wanted for action in case.actions for wanted in action.calls or ())
    return [wanted for wanted in calls if "write" in map(context.config.tools.role, wanted.tools)]


def _goals(case: Case, trace: Trace) -> list[StateGoal]:
    before = state.start(case, trace)
    checks = (each for action in case.actions if action.is_open for each in action.state.items())
    return [check for check in checks if not state.holds(*check, before)]


def _was_reached(goal: StateGoal, trace: Trace) -> bool:
    """An unknown state leaves `action` not graded, and proves nothing against a write."""
    states = [trace.state, *(turn.state for turn in trace.turns if turn.state is not None)]
    return trace.state is None or any(state.holds(*goal, each) for each in states)
