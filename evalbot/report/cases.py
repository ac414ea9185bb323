"""The cases that moved, and those that could not be judged."""

from collections.abc import Iterator

from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.report.document import (
    Block,
    DetailLevel,
    Folded,
    Heading,
    Items,
    Paragraph,
    Span,
    Verbatim,
)
from evalbot.report.errors import values_to_hide
from evalbot.report.words import case_name, kind_name, listed
from evalbot.text import cut
from evalbot.verdict.cases import CaseResult
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.confirm import failures
from evalbot.verdict.pairs import CasePair
from evalbot.verdict.summary import Summary

_OPEN = 6
"""Lines of a list that show without a click."""


def moved_cases(review: ComparedRuns, say: Translator, room: DetailLevel) -> Iterator[Block]:
    comparison = review.comparison
    if not comparison.moves:
        return
    gained, lost = comparison.cases("gained"), comparison.cases("lost")
    yield Heading(say("comment.cases", gained=len(gained), lost=len(lost)))
    lines = [_move(pair, review, say) for pair in lost + gained]
    yield from _long_list(lines, say, room)
    if unstable := comparison.cases("unstable"):
        lines = [[*case_name(pair.case), _flips(pair, say)] for pair in unstable]
        yield Folded(say("comment.unstable", n=len(unstable)), [Items(room.first(lines, say))])


def failed_cases(summary: Summary, say: Translator, room: DetailLevel) -> Iterator[Block]:
    """For a result that is compared with nothing. Critical errors have their own list."""
    failed = [
        each for each in summary.outcomes.values() if each.resolved is False and not each.critical
    ]
    if failed:
        yield Heading(say("comment.failed", n=len(failed)))
        lines = [[*case_name(each.case), _criteria(each, _failed(each), say)] for each in failed]
        yield from _long_list(lines, say, room)


def unjudged_cases(summary: Summary, say: Translator, room: DetailLevel) -> Iterator[Block]:
    if unanswered := summary.not_evaluated:
        yield Heading(say("comment.not_evaluated", n=len(unanswered)))
        by_error: dict[str, list[CaseResult]] = {}
        for outcome in unanswered:
            error = outcome.errors[0].error if outcome.errors else None
            by_error.setdefault(mask(error or "", outcome.case.private), []).append(outcome)
        lines = [_same_error(error, each, say) for error, each in by_error.items()]
        yield from _long_list(lines, say, room)
        logs = (mask(one.log, each.case.private) for each in unanswered for one in each.errors)
        if room.quoted and (log := next(filter(str.strip, logs), None)):
            yield Folded(say("comment.log"), [Verbatim(log.strip()[-room.quoted :])])
    if ungraded := summary.not_graded:
        yield Heading(say("comment.not_graded", n=len(ungraded)))
        lines = [
            [*case_name(each.case), _criteria(each, each.not_graded, say)] for each in ungraded
        ]
        yield from _long_list(lines, say, room)
    if summary.holdout_gaps:
        yield Paragraph([say("comment.holdout_gaps", n=summary.holdout_gaps)])


def advice(summary: Summary, say: Translator, room: DetailLevel) -> Iterator[Block]:
    """What a judge that does not count objected to, or could not answer."""
    lines: list[list[Span]] = []
    for outcome in summary.outcomes.values():
        given = (each for trial in outcome.planned for each in trial.grading.advice)
        if doubt := next((each for each in given if not each.grade.passed), None):
            what = say("comment.kind", kind=say.name("criterion", doubt.criterion))
            lines.append([*case_name(outcome.case), f"{what} {cut(doubt.grade.reason, 400)}"])
    if lines:
        yield Folded(say("comment.advisory", n=len(lines)), [Items(room.first(lines, say))])


def _long_list(lines: list[list[Span]], say: Translator, room: DetailLevel) -> Iterator[Block]:
    shown = min(_OPEN, room.listed)
    if lines[:shown]:
        yield Items(lines[:shown])
    if rest := lines[shown:]:
        yield Folded(say("comment.more_cases", n=len(rest)), [Items(room.first(rest, say))])


def _move(pair: CasePair, review: ComparedRuns, say: Translator) -> list[Span]:
    gained = bool(pair.head.resolved)
    worse = pair.base if gained else pair.head
    what = [say.name("criterion", name) for name in _failed(worse)]
    what = what or [kind_name(say, error) for error in worse.critical]
    reasons = [worse.grades[name].reason for name in _failed(worse)]
    reasons += [error.reason for error in worse.critical]
    reasons = reasons[:1] if gained else list(dict.fromkeys(reasons))
    why = mask(" ".join(reasons), values_to_hide(pair, review))
    key = "comment.gained" if gained else "comment.lost"
    text = say(key, what=listed(say, list(dict.fromkeys(what))), why=cut(why, 400))
    return ["🟢 " if gained else "🔴 ", *case_name(pair.case), text]


def _flips(pair: CasePair, say: Translator) -> str:
    here, main = failures(pair.head), failures(pair.base)
    return say("comment.flips", seen=here.seen, of=here.of, main_seen=main.seen, main_of=main.of)


def _failed(outcome: CaseResult) -> list[str]:
    return [name for name, grade in outcome.grades.items() if grade.passed is False]


def _criteria(outcome: CaseResult, names: list[str], say: Translator) -> str:
    what = listed(say, [say.name("criterion", name) for name in names])
    why = " ".join(dict.fromkeys(outcome.grades[name].reason for name in names))
    return f"{say('comment.kind', kind=what)} {cut(why, 400)}"


def _same_error(error: str, outcomes: list[CaseResult], say: Translator) -> list[Span]:
    why = say("comment.because", why=cut(error, 300) or say("comment.not_run"))
    if len(outcomes) == 1:
        return [*case_name(outcomes[0].case), why]
    ids = ", ".join(f"`{cut(each.case.id, 40)}`" for each in outcomes[:10])
    more = f" {say('comment.and_others', n=len(outcomes) - 10)}" if outcomes[10:] else ""
    return [ids + more + why]
