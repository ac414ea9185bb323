"""The gate's settings, and the optional rules that block beside critical errors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from evalbot import keys
from evalbot.result import Acceptance, Note, note
from evalbot.suite.config import Config, Gate
from evalbot.verdict.broad import BroadTest
from evalbot.verdict.cases import CasePair
from evalbot.verdict.summary import Summary

Limit = TypeVar("Limit", int, float)


@dataclass(frozen=True)
class GateViolation:
    note: Note
    accepted: Acceptance | None = None

    @property
    def key(self) -> str:
        # These are accepted as an error is, since no two runs give the same figures.
        varies = self.is_broad or self.note.key == "gate.max_latency_growth"
        return keys.violation(self.note.key, {} if varies else self.note.values)

    @property
    def is_broad(self) -> bool:
        return self.note.key == "gate.broad"


def stricter(head: Gate, base: Gate) -> Gate:
    """A pull request can tighten the gate that judges it, but never loosen it."""
    both = head, base
    return Gate(
        mode="report" if head.mode == base.mode == "report" else "block",
        unconfirmed="warn" if head.unconfirmed == base.unconfirmed == "warn" else "block",
        broad="warn" if head.broad == base.broad == "warn" else "block",
        critical="new" if head.critical == base.critical == "new" else "any",
        max_trials=max(gate.max_trials for gate in both),
        max_calls=max(gate.max_calls for gate in both),
        floors={
            name: max(gate.floors.get(name, 0) for gate in both)
            for name in base.floors | head.floors
        },
        max_lost=_lowest(head.max_lost, base.max_lost),
        max_cost_growth=_lowest(head.max_cost_growth, base.max_cost_growth),
        max_latency_growth=_lowest(head.max_latency_growth, base.max_latency_growth),
    )


def canned_replies(head: Config, base: Config) -> Iterator[Note]:
    if head.target.replayed and not base.target.replayed:
        yield note("gate.canned", was=base.target.type)


def outdated(pairs: Sequence[CasePair]) -> Iterator[Note]:
    """A critical case that passes only because it is as far behind as the bot."""
    for case, revision in ((each.case, each.revision) for each in pairs):
        behind = revision and revision.bot == "behind" and not revision.case_follows
        if revision and behind and "accuracy" in case.critical:
            named = note(
                "gate.outdated", case=case.id, fact=revision.first.was, now=revision.first.now
            )
            yield note("gate.outdated_holdout") if case.holdout else named


def floors(gate: Gate, head: Summary, base: Summary | None) -> Iterator[Note]:
    """`base` is the same version under main's suite: deleting cases lifts nothing to a floor."""
    for name, floor in gate.floors.items():
        for summary in filter(None, (head, base)):
            rate = summary.resolution if name == "resolution" else summary.criteria.get(name)
            if rate and rate.of and rate.passed / rate.of < floor:
                yield note("gate.floor", criterion=name, rate=str(rate), floor=_percent(floor))
                break


def broad_rise(test: BroadTest) -> Note | None:
    head, base = test.critical.head, test.critical.base
    values: dict[str, str | int] = {
        "now": _percent(head.rate),
        "was": _percent(base.rate),
        "head": str(head),
        "base": str(base),
    }
    return Note(key="gate.broad", values=values) if test.critical_rose else None


def lost_cases(gate: Gate, lost: int) -> Iterator[Note]:
    if gate.max_lost is not None and lost > gate.max_lost:
        yield note("gate.max_lost", n=lost, most=gate.max_lost)


def cost_growth(gate: Gate, config: Config, head: Summary, base: Summary) -> Iterator[Note]:
    price: Callable[..., float] = config.prices.of if config.prices else lambda *tokens: sum(tokens)
    now, before = (price(each.cost.input_tokens, each.cost.output_tokens) for each in (head, base))
    if gate.max_cost_growth is not None and before and now > before * (1 + gate.max_cost_growth):
        growth, most = _percent(now / before - 1), _percent(gate.max_cost_growth)
        yield note("gate.max_cost_growth", growth=growth, most=most)


def unchecked_cost(gate: Gate, head: Summary, base: Summary) -> Iterator[Note]:
    if gate.max_cost_growth is not None and not (head.cost.tokens and base.cost.tokens):
        yield note("note.cost_unknown")


def _lowest(*limits: Limit | None) -> Limit | None:
    return min((limit for limit in limits if limit is not None), default=None)


def _percent(share: float) -> int:
    return round(share * 100)
