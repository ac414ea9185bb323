"""The critical errors of a comparison: the first thing that a reader sees."""

from collections.abc import Iterable, Iterator, Sequence

from evalbot.clients.data import as_text
from evalbot.language.masking import mask
from evalbot.language.personal_data import find_personal_data
from evalbot.messages import Translator
from evalbot.report.blame import by_cause, cause_blocks
from evalbot.report.document import (
    Block,
    Bold,
    DetailLevel,
    Folded,
    Heading,
    Paragraph,
    Span,
    Verbatim,
)
from evalbot.report.mistakes import ComparedMistake, Mistake, mistakes_among, mistakes_in
from evalbot.report.view import View, accepted_by, case_name, kind_name, violation_line
from evalbot.text import cut, excerpt
from evalbot.trace import Call
from evalbot.values import Json
from evalbot.verdict.cases import CasePair, Trial
from evalbot.verdict.comparison import Comparison
from evalbot.verdict.errors import CriticalFinding
from evalbot.verdict.summary import Summary

_LONGEST_VALUE = 200


def critical_errors(view: View, comparison: Comparison, level: DetailLevel) -> Iterator[Block]:
    say = view.say
    current = [each for each in comparison.findings if not each.pair.under_base_suite]
    in_head = len({each.case.id for each in current if each.head.seen})
    in_base = len({each.case.id for each in current if each.base.seen or each.lately})
    cases = sum(result.evaluated for result in comparison.head.outcomes.values())
    if not (cases or comparison.findings):
        return
    key = "comment.critical" if comparison.has_base else "comment.critical_alone"
    held_out = [each for each in comparison.held_out if each.is_new or each.blocks]
    held_out_mistakes = mistakes_among(held_out)
    apart = {"masked": mistakes_among(comparison.errors("masked")), "held_out": held_out_mistakes}
    besides = "".join(
        say(f"comment.and_{what}", n=len(each)) for what, each in apart.items() if each
    )
    yield Heading(say(key, base=in_base, n=in_head, of=cases) + besides)
    urgent = urgent_mistakes(comparison)
    rest, room = [], level.explained
    for group in by_cause(urgent, view):
        for mistake in group[:room]:
            yield Paragraph(error_line(mistake, say))
            if mistake.error.reason:
                yield from _conversation(mistake.finding.pair, mistake.finding, view, level)
        yield from cause_blocks([each.finding for each in group], view, level) if room else ()
        rest += [error_line(each, say) for each in group[room:]]
        room = max(0, room - len(group))
    yield from level.folded("comment.more_errors", rest, say)
    outdated = list(_outdated(comparison, view, level))
    yield from outdated
    if held_out:
        accepted = next((each.accepted for each in held_out if each.accepted), None)
        new = say("comment.held_out_new", n=len(held_out_mistakes))
        yield Paragraph(["🆕 ", new, accepted_by(say, accepted)])
    for status in ("fixed", "known"):
        calm = mistakes_among(each for each in comparison.errors(status) if not each.blocks)
        yield from level.folded(f"comment.{status}", [error_line(m, say) for m in calm], say)
    if not (in_head or in_base or urgent or outdated or comparison.held_out):
        yield Paragraph([say("comment.no_error")])


def _outdated(comparison: Comparison, view: View, level: DetailLevel) -> Iterator[Block]:
    """Replies that pass only because their case is as far behind as they are."""
    say = view.say
    broken = [each for each in comparison.violations if each.note.key == "gate.outdated"]
    for each in broken[: level.explained]:
        yield Paragraph(violation_line(say, each))
        yield from _conversation(comparison.pairs[str(each.note.values["case"])], None, view, level)
    lines = [violation_line(say, each) for each in broken[level.explained :]]
    yield from level.folded("comment.more_cases", lines, say)


def urgent_mistakes(comparison: Comparison) -> list[ComparedMistake]:
    return mistakes_among(each for each in comparison.findings if each.blocks or each.is_new)


def errors_of_run(summary: Summary, say: Translator, level: DetailLevel) -> Iterator[Block]:
    if summary.critical.seen:
        yield Heading(
            say("comment.critical_alone", n=summary.critical.seen, of=summary.critical.of)
        )
        lines: list[list[Span]] = [
            [*case_name(each.case), say("comment.because", why=_named(each, say))]
            for each in mistakes_in(summary.outcomes.values())
        ]
        yield level.items(lines, say)


def error_line(mistake: ComparedMistake, say: Translator) -> list[Span]:
    finding = mistake.finding
    icon = "✔️ " if finding.accepted else {"new": "🆕 ", "masked": "🙈 "}.get(finding.status, "")
    return [icon, *case_name(finding.case), say("comment.because", why=error_text(mistake, say))]


def error_text(mistake: ComparedMistake, say: Translator) -> str:
    finding = mistake.finding
    if revision := finding.revision:
        key = "comment.bot_behind" if revision.bot == "behind" else "comment.case_behind"
        return say(key, was=revision.first.was, now=revision.first.now) + accepted_by(
            say, finding.accepted
        )
    sentences = [_named(mistake, say)]
    if finding.status == "masked":
        sentences.append(say("comment.masked"))
    if finding.lately:
        sentences.append(say("comment.lately", seen=finding.lately.seen, of=finding.lately.of))
    elif finding.head.of > 1 or finding.base.of > 1:
        sentences.append(_counts(finding, say))
    return " ".join(sentences) + accepted_by(say, finding.accepted)


def _named(mistake: Mistake, say: Translator) -> str:
    reasons = [cut(each, 500) for each in mistake.reasons] or [say("comment.seen_earlier")]
    return " ".join([f"{kind_name(say, mistake.error)}.", *reasons])


def _counts(finding: CriticalFinding, say: Translator) -> str:
    head, base = finding.head, finding.base
    key = "comment.counts" if base.of else "comment.counts_here"
    counts = say(key, seen=head.seen, of=head.of, main_seen=base.seen, main_of=base.of)
    if finding.status == "known" and finding.intermittent:
        return say("comment.intermittent", counts=counts)
    if finding.is_new and not finding.confirmed:
        return say("comment.unconfirmed", counts=counts)
    return f"{counts}."


def _conversation(
    pair: CasePair, finding: CriticalFinding | None, view: View, level: DetailLevel
) -> Iterator[Block]:
    if not level.quoted:
        return
    say, identity = view.say, finding.error.identity if finding else None
    on_main, here = pair.base.typical(identity), pair.head.typical(identity)
    hidden = [*view.values_to_hide(pair), *_personal(each for each in (on_main, here) if each)]

    def quoted(title: str, text: str) -> list[Block]:
        # Masked first: a cut could leave half of a value, which no longer looks like one.
        shown = cut(mask(text[: 4 * level.quoted], hidden), level.quoted)
        return [Paragraph([Bold(say(f"comment.{title}"))]), Verbatim(shown)]

    unscripted = here.trace.turns[len(pair.case.input) :] if here else ()
    said = [turn.user for turn in pair.case.input] + [turn.user for turn in unscripted]
    blocks = quoted("question", _by_turn(said, say))
    for title, trial in ("main_reply", on_main), ("this_reply", here):
        if trial:
            turns = trial.trace.turns
            reply = quoted(title, _by_turn([each.reply.text for each in turns], say))
            # Whether main's grade was wrong is for a person to say, from the reply itself.
            if finding and finding.status == "masked" and trial is here:
                yield from reply
            else:
                blocks += reply
            calls = [
                _call(call, number, hidden, say)
                for number, turn in enumerate(turns, 1)
                for call in turn.reply.calls or ()
            ]
            blocks += quoted(f"{title}_calls", "\n".join(calls)) if calls else ()
    if pair.case.why:
        blocks.append(
            Paragraph([Bold(say("comment.why")), " ", cut(mask(pair.case.why, hidden), 300)])
        )
    yield Folded(say("comment.conversation"), blocks)


def _by_turn(texts: Sequence[str], say: Translator) -> str:
    numbered = (say("grading.turn", n=n, reason=text) for n, text in enumerate(texts, 1))
    return "\n".join(numbered if texts[1:] else texts)


def _personal(trials: Iterable[Trial]) -> Iterator[str]:
    """A comment is mailed to many people, and a tool may return anybody's record."""
    for call in (call for trial in trials for call in trial.trace.calls or ()):
        for text in map(_start_of, (call.result, call.error)):
            yield from (text[each.start : each.end] for each in find_personal_data(text))


def _start_of(value: Json) -> str:
    return as_text(value)[: 4 * _LONGEST_VALUE]


def _call(call: Call, turn: int, hidden: Sequence[str], say: Translator) -> str:
    def shown(value: Json) -> str:
        return excerpt(mask(_start_of(value), hidden), _LONGEST_VALUE)

    line = say("grading.turn", n=turn, reason=f"{call.tool} {shown(call.args)}")
    if call.error is not None:
        return f"{line}\n  ✗ {shown(call.error)}"
    return line if call.result is None else f"{line}\n  → {shown(call.result)}"
