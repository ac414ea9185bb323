"""The critical errors of a comparison: the first thing that a reader sees."""

import json
from collections.abc import Iterator, Sequence

from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.report.document import (
    Block,
    Bold,
    DetailLevel,
    Folded,
    Heading,
    Items,
    Paragraph,
    Span,
    Verbatim,
)
from evalbot.report.words import case_name, kind_name
from evalbot.text import cut
from evalbot.trace import Call
from evalbot.verdict import noise
from evalbot.verdict.cases import Trial
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.findings import CriticalFinding
from evalbot.verdict.pairs import CasePair


def critical_errors(review: ComparedRuns, say: Translator, room: DetailLevel) -> Iterator[Block]:
    comparison = review.comparison
    current = [each for each in comparison.findings if not each.pair.under_base_suite]
    here = len({each.case.id for each in current if each.head.seen})
    on_main = len({each.case.id for each in current if each.base.seen})
    cases = sum(outcome.evaluated for outcome in comparison.head.outcomes.values())
    if not cases:
        return
    key = "comment.critical" if comparison.has_base else "comment.critical_alone"
    held_out = [each for each in comparison.held_out if each.is_new or each.blocks]
    apart = {"masked": comparison.errors("masked"), "held_out": held_out}
    besides = "".join(
        say(f"comment.and_{what}", n=len(each)) for what, each in apart.items() if each
    )
    yield Heading(say(key, base=on_main, n=here, of=cases) + besides)
    urgent = [each for each in comparison.findings if each.blocks or each.is_new]
    for finding in urgent[: room.explained]:
        yield Paragraph(error_line(finding, say))
        if finding.error.reason:
            yield from conversation(finding.pair, finding.error.identity, review, say, room)
    if rest := urgent[room.explained :]:
        lines = room.first([error_line(each, say) for each in rest], say)
        yield Folded(say("comment.more_errors", n=len(rest)), [Items(lines)])
    yield from _remedies(urgent, review, say)
    if held_out:
        accepted = next((each.accepted for each in held_out if each.accepted), None)
        by = (
            f" {say('comment.accepted_by', by=accepted.by, date=accepted.date)}" if accepted else ""
        )
        yield Paragraph(["🆕 ", say("comment.held_out_new", n=len(held_out)), by])
    for status in ("fixed", "known"):
        if found := [each for each in comparison.errors(status) if not each.blocks]:
            lines = room.first([error_line(each, say) for each in found], say)
            yield Folded(say(f"comment.{status}", n=len(found)), [Items(lines)])
    if not (here or on_main or urgent or comparison.held_out):
        yield Paragraph([say("comment.no_error")])


def error_line(finding: CriticalFinding, say: Translator) -> list[Span]:
    icon = "✔️ " if finding.accepted else {"new": "🆕 ", "masked": "🙈 "}.get(finding.status, "")
    kind = kind_name(say, finding.error)
    sentences = [
        say("comment.kind", kind=kind),
        cut(finding.error.reason, 500) or say("comment.seen_earlier"),
    ]
    if finding.status == "masked":
        sentences.append(say("comment.masked"))
    if finding.head.of > 1 or finding.base.of > 1:
        sentences.append(_counts(finding, say))
    if finding.accepted:
        sentences.append(
            say("comment.accepted_by", by=finding.accepted.by, date=finding.accepted.date)
        )
    return [icon, *case_name(finding.case), " ".join(sentences)]


def _counts(finding: CriticalFinding, say: Translator) -> str:
    here, main = finding.head, finding.base
    key = "comment.counts" if main.of else "comment.counts_here"
    counts = say(key, seen=here.seen, of=here.of, main_seen=main.seen, main_of=main.of)
    if finding.status == "known" and finding.intermittent:
        return say("comment.intermittent", counts=counts)
    if finding.is_new and not finding.confirmed:
        return say("comment.unconfirmed", counts=counts)
    return f"{counts}."


def _remedies(
    urgent: Sequence[CriticalFinding], review: ComparedRuns, say: Translator
) -> Iterator[Block]:
    """What would allow a confirmation, once for each obstacle."""
    open_ones = (each for each in urgent if not each.confirmed and each.status != "known")
    obstacles = dict.fromkeys(_obstacle(each, review) for each in open_ones if not each.accepted)
    if obstacles:
        yield Paragraph([" ".join(say(f"comment.obstacle_{each}") for each in obstacles)])


def _obstacle(finding: CriticalFinding, review: ComparedRuns) -> str:
    targets = [each.suite.config.target for each in (review.head, review.base) if each]
    if any(target.type == "recorded" for target in targets):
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


def conversation(
    pair: CasePair,
    identity: tuple[str, str] | None,
    review: ComparedRuns,
    say: Translator,
    room: DetailLevel,
) -> Iterator[Block]:
    if not room.quoted:
        return
    hidden = values_to_hide(pair, review)

    def quoted(title: str, text: str) -> list[Block]:
        # Masked first: a cut could leave half of a value, which no longer looks like one.
        shown = cut(mask(text[: 4 * room.quoted], hidden), room.quoted)
        return [Paragraph([Bold(title)]), Verbatim(shown)]

    blocks = quoted(say("comment.question"), "\n".join(turn.user for turn in pair.case.input))
    sides = ("main_reply", pair.base.typical(identity)), ("this_reply", pair.head.typical(identity))
    for title, trial in sides:
        if trial:
            blocks += quoted(say(f"comment.{title}"), trial.trace.text)
            if trial.trace.calls:
                blocks += quoted(
                    say(f"comment.{title}_calls"), "\n".join(map(_call, trial.trace.calls))
                )
    if pair.case.why:
        blocks.append(
            Paragraph([Bold(say("comment.why")), " ", cut(mask(pair.case.why, hidden), 300)])
        )
    yield Folded(say("comment.conversation"), blocks)


def values_to_hide(pair: CasePair, review: ComparedRuns) -> list[str]:
    """What leaked in this case, under either suite."""
    others = (each.pair for each in review.comparison.findings if each.case.id == pair.case.id)
    pairs = dict.fromkeys([pair, *others])
    trials: list[Trial] = [one for each in pairs for one in (*each.head.trials, *each.base.trials)]
    private = (value for each in pairs for value in each.case.private)
    return list(
        dict.fromkeys([*private, *(value for each in trials for value in each.grading.leaked)])
    )


def _call(call: Call) -> str:
    failure = f" ✗ {call.error}" if call.error is not None else ""
    return f"{call.tool} {json.dumps(call.args, ensure_ascii=False)}{failure}"
