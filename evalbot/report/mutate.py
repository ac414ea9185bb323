"""What `evalbot mutate` found: as blocks, as data, and as a page that shades each line."""

from collections.abc import Iterator, Mapping, Sequence

from evalbot.messages import say
from evalbot.report.document import Block, Folded, Heading, Items, Paragraph
from evalbot.report.html import Html, framed
from evalbot.suite.config import Gate
from evalbot.text import excerpt, printable
from evalbot.values import Json
from evalbot.verdict.mutants import Mutation, Outcome, Status

_SHADES: dict[Status, tuple[str, str]] = {
    "survived": ("failed", "?"),
    "not_evaluated": ("muted", "…"),
    "noticed": ("unstable", "!"),
    "blocked": ("passed", "✓"),
}
"""A class of the style sheet and a sign, from the least protected to the most."""
_MOST_NAMED = 5


def mutation_blocks(mutation: Mutation, gate: Gate) -> Iterator[Block]:
    yield from _opening(mutation, gate)
    yield from _lists(mutation)


def _opening(mutation: Mutation, gate: Gate) -> Iterator[Block]:
    counts = {status: len(mutation.having(status)) for status in _SHADES}
    total = len(mutation.outcomes)
    caught = counts["blocked"] + counts["noticed"]
    if not total:
        yield Heading(say("mutate.nothing"), level=2)
        return
    title = "mutate.incomplete" if counts["not_evaluated"] else "mutate.title"
    sign = "⚠️" if not mutation.complete else "🔎" if counts["survived"] else "✅"
    yield Heading(f"{sign} {say(title, n=total, caught=caught, **counts)}", level=2)
    yield Paragraph([say("mutate.counts", calls=mutation.calls, **counts)])
    if gate.mode == "report":
        yield Paragraph(["⚠️ ", say("mutate.report_mode")])
    for why, cases in mutation.left_out.items():
        yield Paragraph([say(f"mutate.{why}", cases=_named(cases))])


def _lists(mutation: Mutation) -> Iterator[Block]:
    for status in _SHADES:
        if lines := [[_line(each)] for each in mutation.having(status)]:
            if status == "blocked":
                yield Folded(f"{say('mutate.blocked')} ({len(lines)})", [Items(lines)])
                continue
            yield Heading(say(f"mutate.{status}"))
            yield Items(lines)
            if status != "not_evaluated":
                yield Paragraph([say(f"mutate.{status}_advice")])


def _line(outcome: Outcome) -> str:
    mutant = outcome.mutant
    was, now = excerpt(mutant.was, 120), excerpt(mutant.now, 120)
    change = say(f"mutate.{mutant.kind}", was=was.replace("`", ""), now=now.replace("`", ""))
    return f"`{mutant.file}:{mutant.line}` {change} {_effect(outcome)}"


def _effect(outcome: Outcome) -> str:
    if outcome.why_not:
        return say(f"mutate.{outcome.why_not}")
    if outcome.caught_by:
        return say("mutate.fails", cases=_named(outcome.caught_by))
    if outcome.noisy:
        return say("mutate.fails_by_chance", cases=_named(outcome.noisy))
    return say("mutate.fails_none")


def _named(cases: Sequence[str]) -> str:
    names = [f"`{excerpt(each, 80)}`" for each in cases[:_MOST_NAMED]]
    return ", ".join(names + ["…"] * (len(cases) > _MOST_NAMED))


def mutation_data(mutation: Mutation, gate: Gate) -> Json:
    """A mutant that was not evaluated stands apart, so that no script takes it for a survivor."""

    def place(outcome: Outcome) -> dict[str, Json]:
        return outcome.mutant.model_dump(exclude={"span"})

    return {
        "complete": mutation.complete,
        "mutants": [
            place(each) | {"caught_by": each.caught_by, "blocks": each.blocks, "noisy": each.noisy}
            for each in mutation.outcomes
            if not each.why_not
        ],
        "not_evaluated": [
            place(each) | {"why": each.why_not} for each in mutation.having("not_evaluated")
        ],
        "left_out": mutation.left_out,
        "calls": mutation.calls,
        "gate_mode": gate.mode,
    }


def mutation_page(mutation: Mutation, gate: Gate, texts: Mapping[str, Sequence[str]]) -> bytes:
    html = Html()
    return framed(
        "mutants.html",
        language=say.language,
        title="evalbot mutate",
        verdict="" if mutation.complete else "incomplete",
        opening=html.blocks(_opening(mutation, gate)),
        lists=html.blocks(_lists(mutation)),
        legend=[(*shade, say(f"mutate.{status}")) for status, shade in _SHADES.items()],
        files={name: list(_shaded(mutation, name, lines)) for name, lines in texts.items()},
    )


def _shaded(mutation: Mutation, file: str, lines: Sequence[str]) -> Iterator[Json]:
    """A line takes the shade of its least protected mutant."""
    outcomes = [each for each in mutation.outcomes if each.mutant.file == file]
    for number, text in enumerate(lines, 1):
        here = [each for each in outcomes if each.mutant.line <= number <= each.mutant.end_line]
        statuses = {each.status for each in here}
        yield {
            "number": number,
            "text": printable(text),
            "shade": next(
                (shade for status, shade in _SHADES.items() if status in statuses), ("",)
            )[0],
            "badges": [
                (*_SHADES[each.status], _badge(each))
                for each in here
                if each.mutant.end_line == number
            ],
        }


def _badge(outcome: Outcome) -> str:
    mutant = outcome.mutant
    change = f"{mutant.was} → {mutant.now} · " if mutant.kind == "figure" else ""
    return printable(change + (", ".join(outcome.caught_by) or say(f"mutate.{outcome.status}")))
