"""The one sentence that reads a result for a person. Built from the facts, by code."""

import re
from collections import Counter
from collections.abc import Sequence

from evalbot.grading.grades import Critical
from evalbot.messages import Translator
from evalbot.report.view import capitalised, failed_criterion, kind_name, listed, rates
from evalbot.suite.case import Case
from evalbot.text import cut
from evalbot.verdict.comparison import Comparison
from evalbot.verdict.errors import CriticalFinding
from evalbot.verdict.summary import RunSummary, Summary

Errors = Sequence[tuple[Case, Critical]]


def reading(comparison: Comparison, say: Translator) -> str:
    if comparison.verdict == "incomplete":
        return _sentence(_incomplete(comparison.head, say))
    if comparison.broad.critical_rose:
        shift = comparison.broad.critical
        was, now = (round(100 * each.rate) for each in (shift.base, shift.head))
        return _sentence(say("reading.broad", was=was, now=now))
    if comparison.uncompared:
        return _sentence(say("reading.main_silent", n=len(comparison.blocking_keys)))
    return _sentence(_changes(comparison, say) + _doubts(comparison, say))


def _doubts(comparison: Comparison, say: Translator) -> str:
    names = [_the(name, say) for name in rates(comparison.head) if name in comparison.unsettled]
    if comparison.broad.critical_in_doubt:
        names.insert(0, say("reading.critical_errors"))
    return say("reading.cannot_tell", what=listed(say, names)) if names else ""


def _changes(comparison: Comparison, say: Translator) -> str:
    movement, good_news = _movement(comparison, say)
    trouble = _trouble(comparison, say)
    if not movement:
        return trouble or _all_clear(comparison, say)
    if trouble:
        key = "reading.but" if good_news else "reading.then"
        return say(key, first=movement, last=trouble)
    return say("reading.then", first=movement, last=_all_clear(comparison, say))


def reading_alone(run: RunSummary, say: Translator) -> str:
    """For a result that is compared with nothing."""
    summary = run.summary
    if not run.complete:
        return _sentence(_incomplete(summary, say))
    errors = [(each.case, error) for each in summary.outcomes.values() for error in each.critical]
    rate = summary.resolution
    resolved = say("reading.resolved", n=rate.passed, of=rate.of)
    held_out = summary.holdout.critical.seen if summary.holdout else 0
    if errors:
        critical = say("reading.critical", n=summary.critical.seen) + _cluster(errors, say)
    elif held_out:
        critical = say("reading.held_out_critical", n=held_out)
    else:
        critical = say("reading.clean", n=summary.critical.of)
    return _sentence(say("reading.then", first=resolved, last=critical))


def _sentence(text: str) -> str:
    return re.sub(r"[\r\n]+", " ", capitalised(text)) + "."


def _incomplete(summary: Summary, say: Translator) -> str:
    total = len(summary.outcomes)
    if unanswered := len(summary.not_evaluated):
        key = "reading.none_evaluated" if unanswered == total else "reading.not_evaluated"
        errors = [trace for each in summary.not_evaluated for trace in each.errors]
        if errors and all(trace.simulator_failed for trace in errors):
            key = "reading.simulator_failed"
        return say(key, n=unanswered, of=total)
    if summary.not_graded:
        names = dict.fromkeys(name for each in summary.not_graded for name in each.not_graded)
        criteria = listed(say, [_the(name, say) for name in names])
        return say("reading.not_graded", criteria=criteria, n=len(summary.not_graded), of=total)
    if summary.holdout_gaps:
        return say("reading.holdout_gaps", n=summary.holdout_gaps)
    return say("reading.unjudged")


def _movement(comparison: Comparison, say: Translator) -> tuple[str, bool]:
    """What moved beyond noise, and whether any of it is good news."""
    if not comparison.has_base:
        return "", False
    head, base = comparison.head, comparison.base
    moved = {
        name: (before, after)
        for name, after in rates(head).items()
        if (before := rates(base).get(name))
        if before.passed != after.passed and name not in comparison.noisy | comparison.unsettled
    }
    rose = [name for name, (before, after) in moved.items() if after.passed > before.passed]
    fell = [name for name in moved if name not in rose]
    clauses = []
    for key, names in (("reading.rose", rose), ("reading.fell", fell)):
        if names:
            figures = " ({} → {})".format(*moved[names[0]]) if len(names) == 1 else ""
            subject = listed(say, [_the(name, say) for name in names])
            clauses.append(say(key, criteria=subject, n=len(names)) + figures)
    if not clauses:
        flat = "reading.noise" if comparison.noisy else "reading.flat"
        return ("" if comparison.blocking_keys or comparison.unsettled else say(flat)), False
    if head.resolution == base.resolution:
        clauses.append(say("reading.resolution_flat"))
    return listed(say, clauses), bool(rose)


def _trouble(comparison: Comparison, say: Translator) -> str | None:
    """What blocks, or else what would have."""
    blocking = [each for each in comparison.findings if each.blocks]
    for status in ("new", "masked", "known"):
        if found := [each for each in blocking if each.status == status]:
            return _errors(status, found, say)
    if held_out := sum(each.blocks for each in comparison.held_out):
        return say("reading.held_out_critical", n=held_out)
    if violation := next((each for each in comparison.violations if not each.accepted), None):
        return say(f"reading.{violation.note.key}", **violation.note.values)
    unblocked = [each for each in (*comparison.findings, *comparison.held_out) if each.is_new]
    if not unblocked:
        return None
    if all(each.accepted for each in unblocked):
        return say("reading.accepted", n=len(unblocked))
    return say(
        "reading.unconfirmed" if comparison.has_base else "reading.uncompared", n=len(unblocked)
    )


def _errors(status: str, found: Sequence[CriticalFinding], say: Translator) -> str:
    first = found[0]
    if status == "new" and len(found) == 1:
        case = cut(first.case.label, 80)
        if first.base.seen:
            return say("reading.more_often", kind=kind_name(say, first.error), case=case)
        what = _what_it_does(first.error, say)
        return say("reading.now" if first.base.of else "reading.does", what=what, case=case)
    errors = [(each.case, each.error) for each in found]
    return say(f"reading.{status}", n=len(found)) + _cluster(errors, say)


def _what_it_does(error: Critical, say: Translator) -> str:
    if _is_tool(error):
        return say("reading.calls", tool=cut(error.subject, 60))
    criterion = _the(failed_criterion(error), say)
    return say.name("deed", error.kind, say("reading.fails", criterion=criterion))


def _all_clear(comparison: Comparison, say: Translator) -> str:
    cases = sum(each.evaluated for each in comparison.head.outcomes.values())
    known = [(each.case, each.error) for each in comparison.errors("known") if each.head.seen]
    if known:
        return say("reading.only_known", of=cases, n=len(known)) + _cluster(known, say)
    hidden = any(each.head.seen for each in comparison.held_out)
    return say("reading.none_new" if hidden else "reading.clean", n=cases)


def _cluster(errors: Errors, say: Translator) -> str:
    """Where the errors gather: in one case, a tag, a tool or a kind."""
    cases = list({case.id: case for case, _ in errors}.values())
    if len(cases) == 1:
        return f" ({cut(cases[0].label, 80)})"
    places = Counter(
        place
        for case, error in errors
        for place in (
            *(say("reading.in_tag", tag=cut(tag, 60)) for tag in dict.fromkeys(case.tags)),
            *([say("reading.on_tool", tool=cut(error.subject, 60))] if _is_tool(error) else []),
            say("reading.of_kind", kind=kind_name(say, error)),
        )
    )
    place, count = places.most_common(1)[0]
    if count == len(errors):
        return say("reading.both" if count == 2 else "reading.all", place=place)
    if count > len(errors) / 2:
        return say("reading.most", n=count, place=place)
    return f" ({listed(say, [cut(case.label, 60) for case in cases])})" if len(cases) <= 3 else ""


def _is_tool(error: Critical) -> bool:
    return error.kind == "unrequested_action" and error.subject.partition(".")[0] != "state"


def _the(criterion: str, say: Translator) -> str:
    return say.name("the", criterion, say("reading.own", name=criterion))
