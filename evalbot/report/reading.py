"""The one sentence that reads a result for a person: the harm first, then what moved."""

import re
from collections import Counter
from collections.abc import Sequence

from evalbot.grading.grades import Critical
from evalbot.grading.guards.action_types import deed_of
from evalbot.messages import Translator
from evalbot.report.mistakes import Mistake, mistakes_among, mistakes_in, severity
from evalbot.report.view import capitalised, failed_criterion, listed, rates
from evalbot.suite.case import Case
from evalbot.text import cut
from evalbot.verdict.cases import CasePair
from evalbot.verdict.comparison import Comparison
from evalbot.verdict.errors import CriticalFinding
from evalbot.verdict.summary import RunSummary, Summary

_MOST_NAMED = 3
_COMMON_TAG = 0.75
"""A tag that more of the suite carries than this says nothing of where errors gather."""


def reading(comparison: Comparison, say: Translator) -> str:
    if comparison.verdict == "incomplete":
        return _sentence(say, _incomplete(comparison.head, say))
    if comparison.broad.critical_rose:
        shift = comparison.broad.critical
        was, now = (round(100 * each.rate) for each in (shift.base, shift.head))
        return _sentence(say, say("reading.broad", was=was, now=now))
    trouble = _trouble(comparison, say)
    if comparison.uncompared:
        return _sentence(say, trouble, say("reading.main_silent"))
    harm = trouble or _lesser_trouble(comparison, say)
    movement = _movement(comparison, say, quiet=bool(harm))
    all_clear = "" if trouble else _all_clear(comparison, say)
    return _sentence(say, harm, movement, all_clear, _doubts(comparison, say))


def reading_alone(run: RunSummary, say: Translator) -> str:
    """For a result that is compared with nothing."""
    summary = run.summary
    if not run.complete:
        return _sentence(say, _incomplete(summary, say))
    resolved = say("reading.resolved", n=summary.resolution.passed, of=summary.resolution.of)
    if mistakes := mistakes_in(summary.outcomes.values()):
        return _sentence(say, _harm(mistakes, summary, say), resolved)
    if held_out := summary.holdout and summary.holdout.critical.seen:
        return _sentence(say, say("reading.held_out_critical", n=held_out), resolved)
    return _sentence(say, resolved, say("reading.clean", n=summary.critical.of))


def _sentence(say: Translator, *clauses: str) -> str:
    text = say("reading.semicolon").join(filter(None, clauses))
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


def _trouble(comparison: Comparison, say: Translator) -> str:
    """What blocks, or else what would have."""
    blocking = [each for each in comparison.findings if each.blocks]
    for status in ("new", "masked", "known"):
        if found := [each for each in blocking if each.status == status]:
            return _errors(found, comparison.head, say)
    if held_out := len(mistakes_among(each for each in comparison.held_out if each.blocks)):
        return say("reading.held_out_critical", n=held_out)
    if violation := next((each for each in comparison.violations if not each.accepted), None):
        return say(f"reading.{violation.note.key}", **violation.note.values)
    unblocked = [each for each in (*comparison.findings, *comparison.held_out) if each.is_new]
    if not unblocked:
        return ""
    if shown := mistakes_among(each for each in unblocked if not each.case.holdout):
        harm = _harm(shown, comparison.head, say)
    else:
        harm = say("reading.held_out_critical", n=len(mistakes_among(unblocked)))
    if all(each.accepted for each in unblocked):
        return say("reading.accepted", harm=harm)
    return say("reading.unconfirmed" if comparison.has_base else "reading.uncompared", harm=harm)


def _errors(found: Sequence[CriticalFinding], head: Summary, say: Translator) -> str:
    """They have one status."""
    real = [each for each in found if not each.revision]
    if not real:
        return _revised(found[0].pair, say)
    harm = _harm(mistakes_among(real), head, say)
    if real[0].status == "masked":
        return say("reading.masked", harm=harm)
    if real[0].status == "known":
        return say("reading.known", harm=harm)
    return say("reading.more_often", harm=harm) if all(each.base.seen for each in real) else harm


def _lesser_trouble(comparison: Comparison, say: Translator) -> str:
    """It does not block, and is still the first thing to know."""
    if behind := next((each for each in comparison.pairs.values() if each.lags), None):
        return _revised(behind, say)
    if lost := [each.case for each in comparison.cases("lost")]:
        return say("reading.lost", n=len(lost)) + _where(lost, comparison.head, say)
    faults = sum(each.key == "lint.in_comment_fault" for each in comparison.notes)
    return say("reading.faults", n=faults) if faults else ""


def _revised(pair: CasePair, say: Translator) -> str:
    assert pair.revision
    was, now, case = pair.revision.first.was, pair.revision.first.now, cut(pair.case.label, 80)
    if pair.revision.bot == "behind":
        return say("reading.bot_behind", was=was, now=now, case=case)
    key = "reading.case_behind" if pair.revision.bot == "follows" else "reading.case_alone_behind"
    return say(key, was=was, now=now, case=case)


def _harm(mistakes: Sequence[Mistake], summary: Summary, say: Translator) -> str:
    worst = min(mistakes, key=lambda each: severity(each.error))
    deed = _deed(worst.error, say)
    cases = list({each.case.id: each.case for each in mistakes}.values())
    if cases[1:] and all(_deed(each.error, say) == deed for each in mistakes):
        return say("reading.in_cases", deed=deed, n=len(cases)) + _where(cases, summary, say)
    harm = say("reading.once", deed=deed, case=cut(worst.case.label, 80))
    if len(mistakes) == 1:
        return harm
    others = say("reading.and_others", harm=harm, n=len(mistakes) - 1)
    return others + _cluster(cases, summary, say)


def _deed(error: Critical, say: Translator) -> str:
    if error.kind != "unrequested_action" or error.subject.partition(".")[0] == "state":
        criterion = _the(failed_criterion(error), say)
        return say.name("deed", error.kind, say("reading.fails", criterion=criterion))
    name = say.names.get(error.subject)
    tool = say("grading.quote", text=name) if name else f"`{cut(error.subject, 60)}`"
    if error.how is None and (deed := deed_of(error.subject)):
        return f"{say(f'deed.did_{deed}')} ({tool})"
    return say(f"deed.{error.how or 'did'}_tool", tool=tool)


def _where(cases: Sequence[Case], summary: Summary, say: Translator) -> str:
    named = f" ({listed(say, [cut(case.label, 60) for case in cases])})"
    return _cluster(cases, summary, say) or (named if len(cases) <= _MOST_NAMED else "")


def _cluster(cases: Sequence[Case], summary: Summary, say: Translator) -> str:
    """The tag under which most of these cases gather."""
    everywhere = Counter(tag for each in summary.outcomes.values() for tag in set(each.case.tags))
    telling = Counter(
        tag
        for case in cases
        for tag in dict.fromkeys(case.tags)
        if everywhere[tag] <= _COMMON_TAG * len(summary.outcomes)
    )
    for tag, count in telling.most_common(1):
        if count > max(1, len(cases) / 2):
            key = "reading.all" if count == len(cases) else "reading.most"
            return say(key, tag=cut(tag, 60))
    return ""


def _movement(comparison: Comparison, say: Translator, *, quiet: bool) -> str:
    """What moved beyond noise. If `quiet`, what did not is left unsaid."""
    moves = [*comparison.cases("lost"), *comparison.cases("gained")]
    if not comparison.has_base or (moves and all(each.lags for each in moves)):
        return ""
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
    if clauses:
        return (
            say("reading.while", first=clauses[0], last=clauses[1]) if clauses[1:] else clauses[0]
        )
    if quiet or comparison.unsettled:
        return ""
    if revision := next(filter(None, (each.revision for each in comparison.pairs.values())), None):
        return say("reading.both_follow", was=revision.first.was, now=revision.first.now)
    return say("reading.noise" if comparison.noisy else "reading.flat")


def _all_clear(comparison: Comparison, say: Translator) -> str:
    cases = sum(each.evaluated for each in comparison.head.outcomes.values())
    if known := mistakes_among(each for each in comparison.errors("known") if each.head.seen):
        where = _where(list({m.case.id: m.case for m in known}.values()), comparison.head, say)
        return say("reading.only_known", of=cases, n=len(known)) + where
    hidden = any(each.head.seen for each in comparison.held_out)
    return say("reading.none_new" if hidden else "reading.clean", n=cases)


def _doubts(comparison: Comparison, say: Translator) -> str:
    names = [_the(name, say) for name in rates(comparison.head) if name in comparison.unsettled]
    if comparison.broad.critical_in_doubt:
        names.insert(0, say("reading.critical_errors"))
    return say("reading.cannot_tell", what=listed(say, names)) if names else ""


def _the(criterion: str, say: Translator) -> str:
    if criterion in say.names:
        return say("reading.named", name=say.names[criterion])
    return say.name("the", criterion, say("reading.own", name=criterion))
