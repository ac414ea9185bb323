"""What a report must say aloud: what a result does not show, and each change to the suite."""

import json
from collections.abc import Iterator, Sequence

from evalbot.language.masking import mask
from evalbot.language.words import is_foreign
from evalbot.messages import Language
from evalbot.result import Note, Result, note
from evalbot.suite.case import Answer, Case
from evalbot.suite.sheets.columns import plain_name
from evalbot.suite.suite import Suite
from evalbot.values import Json, Value
from evalbot.verdict.cases import CasePair, CaseResult
from evalbot.verdict.errors import CriticalFinding, ErrorCounts


def caveats(result: Result, outcomes: Sequence[CaseResult]) -> Iterator[Note]:
    if result.stopped:
        yield Note(key="note.stopped", values={"why": result.stopped}, effect="incomplete")
    if result.selection:
        yield note("note.partial", n=len(outcomes), of=len(result.suite.cases))
    if result.suite.drafts:
        yield note("note.drafts", n=len(result.suite.drafts))
    if result.suite.config.target.unverified:
        yield note("note.unverified")
    if silent := sum(any(one.trace.calls is None for one in each.planned) for each in outcomes):
        yield note("note.calls_unknown", n=silent)
    if foreign := sum(any(map(is_foreign, _replies(each))) for each in outcomes):
        yield note("note.language_unread", n=foreign)
    if faults := sum(len(each.errors) for each in outcomes if each.evaluated):
        yield note("note.faults", n=faults)


def _replies(result: CaseResult) -> set[str]:
    return {turn.reply.text for trial in result.planned for turn in trial.trace.turns}


def cut_short(head: Result, found: Sequence[CriticalFinding]) -> Iterator[Note]:
    """`caveats` already says so of a head that stopped."""
    why = head.circumstances.cut_short
    if why and not head.stopped and any(each.is_new and not each.confirmed for each in found):
        yield Note(key="note.main_stopped", values={"why": why}, effect="incomplete")


def contradictions(counted: Sequence[ErrorCounts]) -> Iterator[Note]:
    """A stored baseline is never set aside in silence."""
    aside = [each for each in counted if each.contradicted and each.head.seen]
    for key, shows in (("note.baseline_lacked", True), ("note.baseline_held", False)):
        cases = {each.pair.case.id for each in aside if bool(each.base_fresh.seen) == shows}
        if cases:
            yield note(key, n=len(cases))
    steady = (each for each in counted if each.head.seen and each.base_stored.rate == 1)
    if silent := {
        each.pair.case.id for each in steady if each.pair.base.errors and not each.base_fresh.of
    }:
        yield note("note.baseline_unchecked", n=len(silent))


def gaps(pairs: Sequence[CasePair], head: Result, has_base: bool) -> Iterator[Note]:
    """What main did not answer, and what could not be tried of main's own suite."""
    answered = [pair for pair in pairs if not pair.under_base_suite and pair.head.evaluated]
    missing = sum(not pair.base.evaluated for pair in answered)
    if missing:
        yield note("note.main_gaps", n=missing) if has_base else note("note.no_base")
    open_requests = {
        pair.case.request for pair in pairs if not pair.under_base_suite and _unjudged(pair)
    }
    untried = [
        pair
        for pair in pairs
        if pair.under_base_suite and _unjudged(pair) and pair.case.request not in open_requests
    ]
    # A recording need not answer a removed case, and stored results cannot be asked anew.
    live = not head.suite.config.target.replayed
    failed = [pair for pair in untried if pair.head.not_graded or (live and pair.head.errors)]
    if failed:
        yield Note(key="note.former_failed", values={"n": len(failed)}, effect="incomplete")
    if len(untried) > len(failed):
        yield note("note.former_untried", n=len(untried) - len(failed))


def _unjudged(pair: CasePair) -> bool:
    """Main's checks on calls may be dropped if main's own bot reports none: they judged nothing."""
    silent = pair.base.evaluated and all(trial.trace.calls is None for trial in pair.base.trials)
    hopeless = {"action", "escalation"} if pair.under_base_suite and silent else set()
    return not pair.head.evaluated or bool(set(pair.head.not_graded) - hopeless)


# Their values may be personal data or a secret that somebody wrote in clear.
_UNQUOTED = ("private", "context", "state", "examples", "notes", "target", "judge", "simulator")


def suite_changes(head: Suite, base: Suite) -> list[Note]:
    before = {case.id: case for case in base.cases}
    after = {case.id: case for case in head.cases}
    changes = [
        note(f"change.config_{how}", **values)
        for how, values in _differences(base.config, head.config)
    ]
    changes += [
        note("change.function", criterion=name)
        for name, code in head.functions.items()
        if base.functions.get(name, code) != code
    ]
    if head.calibration != base.calibration:
        changes.append(note("change.calibration"))
    held_out, drafts = 0, {case.id for case in head.drafts}
    for case_id in before | after:
        old, new = before.get(case_id), after.get(case_id)
        found = list(_case_changes(old, new, head.config.language))
        if case_id in drafts and not new:
            found = [note("change.drafted", case=case_id)]
        if all(case.holdout for case in (old, new) if case):
            held_out += bool(found)
        else:
            changes += found
    return [*changes, note("change.holdout", n=held_out)] if held_out else changes


def _case_changes(old: Case | None, new: Case | None, language: Language) -> Iterator[Note]:
    if old and new and old != new:
        private = *old.private, *new.private
        for how, values in _differences(old, new):
            masked = {name: mask(value, private) for name, value in values.items()}
            masked["key"] = plain_name(masked["key"], language)
            yield note(f"change.case_{how}", case=new.id, **masked)
    elif old and not new:
        yield note("change.removed", case=old.id, title=_title(old))
    elif new and not old:
        yield note("change.added", case=new.id, title=_title(new))


def _title(case: Case) -> str:
    return f" ({case.label})" if case.title else ""


def _differences(old: Value, new: Value) -> Iterator[tuple[str, dict[str, str]]]:
    before, after = (
        dict(_leaves(each.model_dump(mode="json", exclude={"file", "line"}))) for each in (old, new)
    )
    for key in before | after:
        was, now = before.get(key, ""), after.get(key, "")
        if was == now:
            continue
        if key.partition(".")[0] in _UNQUOTED:
            yield "edited", {"key": key}
        else:
            how = "changed" if was and now else "set" if now else "unset"
            yield how, {"key": key.removeprefix("expect."), "was": was, "now": now}


def _leaves(value: Json, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and path not in ("context", "state", "notes"):
        if path.startswith("expect.") and path.count(".") == 1 and not any(value.values()):
            yield path, _words(value.get("expected", True))
            return
        for key, inner in value.items():
            yield from _leaves(inner, path if key == "expected" else f"{path}.{key}".lstrip("."))
    elif path == "input":
        yield path, _words([turn["user"] for turn in value])
        for number, turn in enumerate(value, 1):
            checks = _leaves(turn["expect"], "expect")
            yield from ((f"input.{number}.{key}", words) for key, words in checks)
    else:
        yield path, _words(value)


def _words(value: Json, separator: str = ", ") -> str:
    if isinstance(value, list):
        return separator.join(_words(item, " | ") for item in value)
    if isinstance(value, dict) and value.keys() == Answer.model_fields.keys():
        return f"{_words(value['when'], ' | ')} -> {value['say']}" + " ✓" * bool(value["confirms"])
    if isinstance(value, dict):
        filled = {key: inner for key, inner in value.items() if inner}
        only = _words(*filled.values()) if len(filled) == 1 else None
        return only or json.dumps(filled, ensure_ascii=False)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)
