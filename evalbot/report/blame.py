"""What caused each new error, as far as it was established."""

from collections.abc import Iterator, Sequence

from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.report.document import Block, Bold, DetailLevel, Paragraph, Verbatim
from evalbot.report.mistakes import ComparedMistake
from evalbot.report.view import View, listed
from evalbot.result import Blame, Place, Result
from evalbot.text import cut
from evalbot.verdict.errors import CriticalFinding

_MOST_PLACES = 4
_MOST_NAMED = 5


def by_cause(mistakes: Sequence[ComparedMistake], view: View) -> list[list[ComparedMistake]]:
    """Those with one cause together, in the order of the first of each."""
    groups: dict[object, list[ComparedMistake]] = {}
    for each in mistakes:
        groups.setdefault(places_of(each.finding, view.head) or each.finding.key, []).append(each)
    return list(groups.values())


def places_of(finding: CriticalFinding, head: Result) -> tuple[Place, ...]:
    return head.blame[finding.key].places if finding.key in head.blame else ()


def place_name(place: Place, say: Translator) -> str:
    span = f"{place.line}" if place.line == place.end_line else f"{place.line}-{place.end_line}"
    name = place.file if place.whole else f"{place.file}:{span}"
    detail = f"`target.{place.key}`" if place.key else say("blame.removed") if place.removed else ""
    return f"`{cut(name, 200)}`" + (f" ({detail})" if detail else "")


def cause_blocks(
    group: Sequence[CriticalFinding], view: View, level: DetailLevel
) -> Iterator[Block]:
    say, blame = view.say, view.head.blame.get(group[0].key)
    if blame is None:
        return
    if not blame.places:
        yield Paragraph([say("blame.not_narrowed", why=say(f"blame.{blame.why_not}"))])
        return
    places = listed(say, [place_name(each, say) for each in blame.places[:_MOST_PLACES]])
    counts = say(
        "blame.counts",
        n=len(blame.places),
        seen=blame.with_them.seen,
        of=blame.with_them.of,
        seen_without=blame.without.seen,
        of_without=blame.without.of,
    )
    lead = say("blame.caused") if len(group) == 1 else say("blame.all_caused", n=len(group))
    yield Paragraph(
        ["🔎 ", Bold(lead), f" {places}", say("comment.because", why=counts), _gains(blame, view)]
    )
    lines = [line for each in blame.places[:_MOST_PLACES] for line in _lines(each, view)]
    if lines and level.quoted:
        hidden = {value for each in group for value in view.values_to_hide(each.pair)}
        hidden |= {value for case in view.head.suite.cases for value in case.private}
        yield Verbatim(cut(mask("\n".join(lines), hidden), level.quoted))


def _gains(blame: Blame, view: View) -> str:
    # A stored answer may name a case that has since been held out, or removed.
    gains = {case: kept for case, kept in blame.gains.items() if case in view.summary.outcomes}
    if not gains:
        return ""
    lost = [f"`{cut(case, 80)}`" for case, kept in gains.items() if not kept]
    if not lost:
        return " " + view.say("blame.gains_kept", n=len(gains))
    return " " + view.say(
        "blame.gains_lost", n=len(lost), cases=listed(view.say, lost[:_MOST_NAMED])
    )


def _lines(place: Place, view: View) -> Iterator[str]:
    """From the stored texts, in which secrets are already hidden."""
    written = None if place.removed or place.whole or place.key else (place.line, place.end_line)
    for sign, result, span in (("-", view.base, place.before), ("+", view.head, written)):
        if result and span:
            text = (result.suite.prompts | result.suite.knowledge).get(place.file, "")
            yield from (
                f"{sign} {line}" for line in text.split("\n")[span[0] - 1 : span[1]] if text
            )
