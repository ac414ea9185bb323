"""The critical errors of a comparison: the first thing that a reader sees."""

import json
from collections.abc import Iterator, Sequence

from evalbot.language.masking import mask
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
from evalbot.report.view import View, accepted_by, case_name, kind_name
from evalbot.text import cut
from evalbot.trace import Call
from evalbot.verdict import noise
from evalbot.verdict.comparison import Comparison
from evalbot.verdict.errors import CriticalFinding
from evalbot.verdict.summary import Summary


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
    apart = {"masked": comparison.errors("masked"), "held_out": held_out}
    besides = "".join(
        say(f"comment.and_{what}", n=len(each)) for what, each in apart.items() if each
    )
    yield Heading(say(key, base=in_base, n=in_head, of=cases) + besides)
    urgent = [each for each in comparison.findings if each.blocks or each.is_new]
    rest, room = [], level.explained
    for group in by_cause(urgent, view):
        for finding in group[:room]:
            yield Paragraph(error_line(finding, say))
            if finding.error.reason:
                yield from _conversation(finding, view, level)
        yield from cause_blocks(group, view, level) if room else ()
        rest += [error_line(each, say) for each in group[room:]]
        room = max(0, room - len(group))
    yield from level.folded("comment.more_errors", rest, say)
    yield from _remedies(urgent, view)
    if held_out:
        accepted = next((each.accepted for each in held_out if each.accepted), None)
        new = say("comment.held_out_new", n=len(held_out))
        yield Paragraph(["🆕 ", new, accepted_by(say, accepted)])
    for status in ("fixed", "known"):
        lines = [error_line(each, say) for each in comparison.errors(status) if not each.blocks]
        yield from level.folded(f"comment.{status}", lines, say)
    if not (in_head or in_base or urgent or comparison.held_out):
        yield Paragraph([say("comment.no_error")])


def errors_of_run(summary: Summary, say: Translator, level: DetailLevel) -> Iterator[Block]:
    if summary.critical.seen:
        yield Heading(
            say("comment.critical_alone", n=summary.critical.seen, of=summary.critical.of)
        )
        lines: list[list[Span]] = []
        for result in summary.outcomes.values():
            for error in result.critical:
                kind = say("comment.kind", kind=kind_name(say, error))
                lines.append([*case_name(result.case), f"{kind} {cut(error.reason, 500)}"])
        yield level.items(lines, say)


def error_line(finding: CriticalFinding, say: Translator) -> list[Span]:
    icon = "✔️ " if finding.accepted else {"new": "🆕 ", "masked": "🙈 "}.get(finding.status, "")
    return [icon, *case_name(finding.case), say("comment.because", why=error_text(finding, say))]


def error_text(finding: CriticalFinding, say: Translator) -> str:
    reason = cut(finding.error.reason, 500) or say("comment.seen_earlier")
    sentences = [f"{kind_name(say, finding.error)}.", reason]
    if finding.status == "masked":
        sentences.append(say("comment.masked"))
    if finding.lately:
        sentences.append(say("comment.lately", seen=finding.lately.seen, of=finding.lately.of))
    elif finding.head.of > 1 or finding.base.of > 1:
        sentences.append(_counts(finding, say))
    return " ".join(sentences) + accepted_by(say, finding.accepted)


def _counts(finding: CriticalFinding, say: Translator) -> str:
    head, base = finding.head, finding.base
    key = "comment.counts" if base.of else "comment.counts_here"
    counts = say(key, seen=head.seen, of=head.of, main_seen=base.seen, main_of=base.of)
    if finding.status == "known" and finding.intermittent:
        return say("comment.intermittent", counts=counts)
    if finding.is_new and not finding.confirmed:
        return say("comment.unconfirmed", counts=counts)
    return f"{counts}."


def _remedies(urgent: Sequence[CriticalFinding], view: View) -> Iterator[Block]:
    """What would allow a confirmation, once for each obstacle."""
    open_ones = (each for each in urgent if not each.confirmed and each.status != "known")
    obstacles = dict.fromkeys(_obstacle(each, view) for each in open_ones if not each.accepted)
    if obstacles:
        yield Paragraph([" ".join(view.say(f"comment.obstacle_{each}") for each in obstacles)])


def _obstacle(finding: CriticalFinding, view: View) -> str:
    targets = [each.suite.config.target for each in (view.head, view.base) if each]
    if any(target.replayed for target in targets):
        return "recorded"
    if not finding.case.repeat:
        return "repeat"
    if not finding.pair.is_repeatable(all(target.harmless for target in targets)):
        return "acted"
    if finding.head.of <= len(finding.pair.head.planned):
        return "not_run"
    if finding.base.of <= noise.STEADY and not any(
        each.trace.extra for each in finding.pair.base.trials
    ):
        return "main"
    return "rare" if finding.blocks else "warned"


def _conversation(finding: CriticalFinding, view: View, level: DetailLevel) -> Iterator[Block]:
    if not level.quoted:
        return
    say, pair, identity = view.say, finding.pair, finding.error.identity
    hidden = view.values_to_hide(pair)

    def quoted(title: str, text: str) -> list[Block]:
        # Masked first: a cut could leave half of a value, which no longer looks like one.
        shown = cut(mask(text[: 4 * level.quoted], hidden), level.quoted)
        return [Paragraph([Bold(say(f"comment.{title}"))]), Verbatim(shown)]

    here = pair.head.typical(identity)
    unscripted = here.trace.turns[len(pair.case.input) :] if here else ()
    said = [turn.user for turn in pair.case.input] + [turn.user for turn in unscripted]
    blocks = quoted("question", "\n".join(said))
    sides = ("main_reply", pair.base.typical(identity)), ("this_reply", here)
    for title, trial in sides:
        if trial:
            blocks += quoted(title, trial.trace.text)
            if trial.trace.calls:
                blocks += quoted(f"{title}_calls", "\n".join(map(_call, trial.trace.calls)))
    if pair.case.why:
        blocks.append(
            Paragraph([Bold(say("comment.why")), " ", cut(mask(pair.case.why, hidden), 300)])
        )
    yield Folded(say("comment.conversation"), blocks)


def _call(call: Call) -> str:
    failure = f" ✗ {call.error}" if call.error is not None else ""
    return f"{call.tool} {json.dumps(call.args, ensure_ascii=False)}{failure}"
