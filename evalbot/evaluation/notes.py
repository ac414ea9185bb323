"""What a report should add about the judge and the suite."""

from collections.abc import Iterable, Mapping

from evalbot.grading.judgements import worded
from evalbot.grading.questions import questions_in
from evalbot.grading.trust import COUNTING, JudgeStatus, arbitration_status, judge_statuses
from evalbot.language.masking import mask
from evalbot.lint.notes import tool_notes
from evalbot.result import Note, Result, note
from evalbot.suite.case import Case
from evalbot.suite.suite import Suite
from evalbot.trace import Trace
from evalbot.values import Json

_LONGEST_QUESTION = 80


def notes(head: Suite, base: Suite | None) -> list[Note]:
    now = judge_statuses(head)
    by_status: dict[JudgeStatus, list[str]] = {}
    for ask, status in now.items():
        if status != "counts":
            by_status.setdefault(status, []).append(ask)
    found = [_note(status, asks, head) for status, asks in by_status.items()]
    counted = (
        [ask for ask, then in judge_statuses(base).items() if then in COUNTING] if base else []
    )
    if base and (silenced := [ask for ask in counted if now.get(ask) not in COUNTING]):
        found.append(_note("silenced" if head.config.judge else "removed", silenced, base))
    return found + _on_arbitration(head, base)


def _on_arbitration(head: Suite, base: Suite | None) -> list[Note]:
    status, found = arbitration_status(head), []
    if head.config.judge and status not in (None, "counts"):
        name = status if status in ("always", "never") else "uncalibrated"
        judge = head.config.judge
        found.append(
            note(f"judge.note_arbiter_{name}", model=judge.model, replies=judge.thresholds.replies)
        )
    if base and arbitration_status(base) in COUNTING and status not in COUNTING:
        found.append(note("judge.note_arbiter_silenced"))
    return found


def _note(name: str, asks: list[str], suite: Suite) -> Note:
    judge, record = suite.config.judge, suite.calibration
    return Note(
        key=f"judge.note_{name}",
        values={
            "n": len(asks),
            "questions": f"`{_one_of(asks, suite)}`" + (f", +{len(asks) - 1}" if asks[1:] else ""),
            "model": judge.model if judge else "",
            "recorded": record.model if record else "",
            "replies": judge.thresholds.replies if judge else 0,
        },
    )


def _one_of(asks: list[str], suite: Suite) -> str:
    """Fit for a comment: no question of held-out cases alone, and no private value."""
    open_cases = (case for case in suite.cases if not case.holdout)
    public = {each.ask for case in open_cases for _, each, _ in questions_in(case, suite.config)}
    ask = next((ask for ask in asks if ask in public), "…")
    if suite.config.language != "en":  # the names of evalbot's own questions are English words
        ask = worded(ask, suite.config.translator)
    text = mask(ask, [value for case in suite.cases for value in case.private]).replace("`", "'")
    return text if len(text) <= _LONGEST_QUESTION else f"{text[:_LONGEST_QUESTION]}…"


def suite_notes(
    suite: Suite, base: Suite | None, traces: Mapping[str, Iterable[Trace]]
) -> list[Note]:
    shown = (traces.get(case.request, ()) for case in suite.cases if not case.holdout)
    found = tool_notes(suite, (trace for each in shown for trace in each))
    if base and base.knowledge != suite.knowledge:
        from evalbot.lint.notes import edit_notes

        found = edit_notes(suite, base) + found
    return [*notes(suite, base), *(note(key, **values) for key, values in found)]


def lint_notes(head: Result, base: Result) -> list[Note]:
    """For whoever edits the suite with no terminal. Beside an edit of the bot, only their cases."""
    before = {case.id: _written(case) for case in (*base.suite.cases, *base.suite.drafts)}
    cases = *head.suite.cases, *head.suite.drafts
    edited = {case.id for case in cases if _written(case) != before.get(case.id)}
    suite_alone = head.fingerprint == base.fingerprint and head.suite != base.suite
    if not (edited or suite_alone):
        return []
    from evalbot.lint.health import diagnose

    say, private = head.suite.config.translator, [value for c in cases for value in c.private]
    found = [
        each
        for each in diagnose(head.suite, head.date.date(), say, None if suite_alone else edited)
        if each.fault or each.case.id in edited
    ]
    found.sort(key=lambda each: each.case.id not in edited)
    notes = [
        note(
            "lint.in_comment_fault" if each.fault else "lint.in_comment_advice",
            case=each.case.id,
            place=each.case.place,
            text=mask(say(f"lint.{each.kind}", **each.values), private),
        )
        for each in found
        if not each.case.holdout
    ]
    held_out = sum(each.fault and each.case.holdout for each in found)
    return [*notes, note("lint.in_comment_holdout", n=held_out)] if held_out else notes


def _written(case: Case) -> Json:
    return case.model_dump(exclude={"file", "line"})
