"""One case in full: what was said and done in each trial, its grades, and main's beside them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from evalbot.grading.grades import Grade, Grading
from evalbot.grading.state import start
from evalbot.jsondata import map_leaves
from evalbot.language.masking import MASK
from evalbot.messages import Translator
from evalbot.report.document import Block, Bold, Heading, Items, Paragraph, Span, Table, Verbatim
from evalbot.report.rows import Grid, Row, standing
from evalbot.report.view import criterion_name, kind_name
from evalbot.text import cut
from evalbot.trace import Exchange, Trace
from evalbot.values import Json
from evalbot.verdict.cases import CaseResult

_LONGEST = 10_000
"""Characters of one text or value. The JSON cuts nothing."""
_MOST_CHANGES = 50
_SIGNS = {True: "✓", False: "✗", None: "?"}
_OUTCOMES = {True: "passed", False: "failed", None: "not_graded"}


def row_of(grid: Grid, case_id: str) -> Row | None:
    """Main's side is kept even where it answered no case, since its faults say why."""
    row = next((row for row in grid.rows if row.case.id == case_id), None)
    if row is None or grid.view.comparison is None:
        return row
    pair = grid.view.comparison.pairs.get(case_id)
    base = pair.base if pair else row.base
    return replace(row, base=base if base and base.traces else None)


def case_data(row: Row, say: Translator) -> dict[str, Json]:
    """All that is shown, masked. `case_blocks` reads nothing else."""
    case = row.case
    return {
        "id": case.id,
        "title": row.hide(case.title),
        "place": f"{case.file}:{case.line}" if case.line else case.file,
        "input": [row.hide(turn.user) for turn in case.input],
        "context": _hidden(row, case.context),
        "why": row.hide(case.why),
        "critical": [
            {"kind": each.kind, "status": each.status, "text": each.text} for each in row.errors
        ],
        "head": _side(row, row.head, say) | {"standing": row.standing},
        "base": row.base and _side(row, row.base, say),
    }


def _side(row: Row, result: CaseResult, say: Translator) -> dict[str, Json]:
    def mark(trace: Trace) -> object:
        return trace.error, trace.text, trace.seconds

    broken = {mark(each.trace) for each in result.broken}
    trials = [_trial(row, each.trace, each.grading, say) for each in result.observed]
    trials += [_trial(row, each, None, say) for each in result.errors if mark(each) not in broken]
    typical = row.shown(result)
    return {
        "standing": standing(result),
        "grades": _grades(row, result.grades),
        "typical": next((i for i, each in enumerate(result.observed) if each is typical), 0),
        "trials": trials,
    }


def _trial(row: Row, trace: Trace, grading: Grading | None, say: Translator) -> dict[str, Json]:
    grading = grading or Grading({})
    state, turns = start(row.case, trace) or {}, []
    for number, turn in enumerate(trace.turns, 1):
        after = trace.state if number == len(trace.turns) else turn.state
        changes = [] if after is None else list(state_changes(state, after))
        state = state if after is None else after
        turns.append(_turn(row, turn, changes))
    # A trial that broke off in its first turn may still have left its mark.
    unseen = [] if trace.state is None else list(state_changes(state, trace.state))
    return {
        "turns": turns,
        "fault": trace.error and row.hide(trace.error),
        "state_changes": [_values_hidden(row, each) for each in unseen],
        "log": row.hide(trace.log),
        "extra": trace.extra,
        "grades": _grades(row, grading.grades),
        "critical": [
            {
                "kind": each.kind,
                "subject": row.hide(each.subject),
                "name": kind_name(say, each),
                "reason": row.hide(each.reason),
            }
            for each in grading.critical
        ],
        "advisory": [
            {"criterion": each.criterion, **_grade(row, each.grade)} for each in grading.advice
        ],
        "flaws": list(grading.flaws),
    }


def _turn(row: Row, turn: Exchange, changes: Sequence[dict[str, Json]]) -> dict[str, Json]:
    told = {"text", "calls", "sources", "refused", "escalated", "category", "reasoning", "unread"}
    reply = turn.reply.model_dump(include=told)
    calls = reply.pop("calls")
    return {
        "user": row.hide(turn.user),
        **_values_hidden(row, reply),
        "calls": calls and [_values_hidden(row, call) for call in calls],
        "state_changes": [_values_hidden(row, each) for each in changes],
    }


def _grades(row: Row, grades: Mapping[str, Grade]) -> dict[str, Json]:
    return {name: _grade(row, grade) for name, grade in grades.items()}


def _grade(row: Row, grade: Grade) -> dict[str, Json]:
    return {"passed": grade.passed, "reason": row.hide(grade.reason)}


def _values_hidden(row: Row, fields: Mapping[str, Json]) -> dict[str, Json]:
    return {name: _hidden(row, value) for name, value in fields.items()}


def _hidden(row: Row, value: Json) -> Json:
    def hide(leaf: Json) -> Json:
        if isinstance(leaf, str):
            return row.hide(leaf)
        return leaf if leaf is None or row.hide(str(leaf)) == str(leaf) else MASK

    return map_leaves(value, hide, keys=True) if row.hidden else value


def state_changes(before: Json, after: Json, path: str = "") -> Iterator[dict[str, Json]]:
    """Each has a `path`. An addition has no `before`, and a removal has no `after`."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        old, new = (
            {f"{path}.{key}" if path else str(key): item for key, item in side.items()}
            for side in (before, after)
        )
    elif isinstance(before, list) and isinstance(after, list) and len(before) <= len(after):
        old, new = (
            {f"{path}[{index}]": item for index, item in enumerate(side)}
            for side in (before, after)
        )
    else:
        yield {"path": path, "before": before, "after": after}
        return
    for inner in old | new:
        if inner not in old:
            yield {"path": inner, "after": new[inner]}
        elif inner not in new:
            yield {"path": inner, "before": old[inner]}
        else:
            yield from state_changes(old[inner], new[inner], inner)


def case_blocks(case: Json, say: Translator, notes: Sequence[str] = ()) -> Iterator[Block]:
    """`case` is what `case_data` gave. The notes say where each version comes from."""
    head, base = case["head"], case["base"]
    name = f"{case['title']} (`{case['id']}`)" if case["title"] else f"`{case['id']}`"
    yield Heading(say("show.title", case=name, standing=say(f"page.{head['standing']}")))
    facts = [
        case["place"] and say("show.place", place=case["place"]),
        case["why"] and say("show.why", why=cut(case["why"], _LONGEST)),
        case["context"] and say("show.context", context=_value(case["context"])),
        *notes,
    ]
    yield Items([[each] for each in facts if each])
    compared = [each for each in case["critical"] if each["status"] != "seen"]
    if compared:
        yield Paragraph([Bold(say("page.critical_errors"))])
        yield Items([[f"({say('page.' + each['status'])}) ", each["text"]] for each in compared])
    if base:
        yield _side_by_side(base, head, say)
    yield from _version(say("show.head"), head, case["input"], say)
    if base and _told(base) == _told(head):
        yield from (Heading(say("show.base")), Paragraph([say("show.same")]))
    elif base:
        yield from _version(say("show.base"), base, case["input"], say)


def _side_by_side(base: Json, head: Json, say: Translator) -> Table:
    def outcome(side: Json, name: str) -> str:
        grade = side["grades"].get(name)
        return say(f"page.{_OUTCOMES[grade['passed']]}") if grade else "–"

    rows = [
        [criterion_name(say, name), outcome(base, name), outcome(head, name)]
        for name in head["grades"] | base["grades"]
    ]
    rows.append([say("page.result"), *(say(f"page.{side['standing']}") for side in (base, head))])
    return Table([say("comment.criterion"), say("show.base"), say("show.head")], rows)


def _told(side: Json) -> Json:
    """Without what the bot printed, which often holds the time."""
    return [trial | {"log": ""} for trial in side["trials"]]


def _version(title: str, side: Json, asked: Sequence[str], say: Translator) -> Iterator[Block]:
    """A typical trial, then one for each other way in which trials were graded."""
    trials = side["trials"]
    yield Heading(title)
    if not trials:
        yield Paragraph([say("show.not_run")])
        return
    alike: dict[object, list[int]] = {_outcome(trials[side["typical"]]): []}
    for index, trial in enumerate(trials):
        alike.setdefault(_outcome(trial), []).append(index)
    if len(trials) > 1:
        key = "show.trials_differ" if len(alike) > 1 else "show.trials_alike"
        yield Paragraph([say(key, n=len(trials))])
    for group in alike.values():
        index = side["typical"] if side["typical"] in group else group[0]
        if len(alike) > 1:
            title = say("show.trial", number=index + 1, n=len(group), of=len(trials))
            extra = f" ({say('page.extra')})" if trials[index]["extra"] else ""
            yield Heading(title + extra, level=4)
        yield from _trial_blocks(trials[index], asked, say)


def _outcome(trial: Json) -> object:
    grades = frozenset((name, each["passed"]) for name, each in trial["grades"].items())
    errors = frozenset((each["kind"], each["subject"]) for each in trial["critical"])
    return grades, errors, trial["fault"]


def _trial_blocks(trial: Json, asked: Sequence[str], say: Translator) -> Iterator[Block]:
    turns = trial["turns"]
    for number, turn in enumerate(turns, 1):
        yield from _quoted(say("show.user", number=number), turn["user"])
        yield from _reply(turn, number, say)
    if trial["fault"] is not None:
        if len(turns) < len(asked):
            yield from _quoted(say("show.user", number=len(turns) + 1), asked[len(turns)])
        yield from _quoted(say("show.fault"), trial["fault"] or "?")
        yield from _state(trial["state_changes"], say)
        yield from _quoted(say("comment.log"), trial["log"])
    grades = [_graded(name, each, say) for name, each in trial["grades"].items()]
    yield from _listed(say("page.grades"), grades)
    errors = [
        [each["name"], say("comment.because", why=each["reason"])] for each in trial["critical"]
    ]
    yield from _listed(say("page.critical_errors"), errors)
    advice = [_graded(each["criterion"], each, say) for each in trial["advisory"]]
    yield from _listed(say("page.advisory"), advice)
    if trial["flaws"]:
        flaws = ", ".join(say(f"page.flaw_{each}") for each in trial["flaws"])
        yield Paragraph([say("show.flaws", flaws=flaws)])


def _reply(turn: Json, number: int, say: Translator) -> Iterator[Block]:
    yield from _quoted(say("page.reasoning"), turn["reasoning"])
    for call in turn["calls"] or ():
        lines = [f"{call['tool']} {_value(call['args'])}"]
        if call["result"] is not None:
            lines.append(say("show.returned", result=_value(call["result"])))
        if call["error"] is not None:
            lines.append(say("show.failed", error=cut(call["error"], _LONGEST) or "?"))
        if len(lines) == 1:
            lines.append(say("show.no_result"))
        yield Paragraph([Bold(say("show.call", tool=say.tool(call["tool"])))])
        yield Verbatim("\n".join(lines))
    yield from _quoted(say("show.unread"), "\n".join(turn["unread"]))
    yield from _quoted(say("show.bot", number=number), turn["text"] or say("page.empty_reply"))
    reported = [
        turn["sources"] and f"{say('page.sources')} {', '.join(turn['sources'])}",
        turn["category"] and f"{say('page.category')} {turn['category']}",
        turn["refused"] and say("page.refused"),
        turn["escalated"] and say("page.escalated"),
    ]
    if any(reported):
        yield Items([[cut(each, _LONGEST)] for each in reported if each])
    yield from _state(turn["state_changes"], say)


def _state(changes: Sequence[Json], say: Translator) -> Iterator[Block]:
    def shown(change: Json, key: str) -> str:
        return _value(change[key]) if key in change else say("show.nothing")

    lines = [
        f"{each['path']}  {shown(each, 'before')} → {shown(each, 'after')}".strip()
        for each in changes[:_MOST_CHANGES]
    ]
    if len(changes) > _MOST_CHANGES:
        lines.append(say("comment.more", n=len(changes) - _MOST_CHANGES))
    yield from _quoted(say("page.state"), "\n".join(lines))


def _graded(criterion: str, grade: Json, say: Translator) -> list[Span]:
    name = f"{_SIGNS[grade['passed']]} {criterion_name(say, criterion)}"
    return [name, say("comment.because", why=grade["reason"])]


def _quoted(title: str, text: str) -> list[Block]:
    return [Paragraph([Bold(title)]), Verbatim(cut(text, _LONGEST))] if text else []


def _listed(title: str, lines: Sequence[Sequence[Span]]) -> list[Block]:
    return [Paragraph([Bold(title)]), Items(lines)] if lines else []


def _value(value: Json) -> str:
    return cut(json.dumps(value, ensure_ascii=False, default=str), _LONGEST)
