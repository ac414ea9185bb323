"""Several variants on the cases that all of them answered, each against the first."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from evalbot.suite.fields import Prices
from evalbot.verdict.broad import differing_rates, is_higher
from evalbot.verdict.cases import CaseResult
from evalbot.verdict.latency import Latency, timings
from evalbot.verdict.summary import RunSummary, Summary, summarise


@dataclass(frozen=True)
class Column:
    run: RunSummary
    shared: Summary
    """Of the cases that every column answered."""
    latency: Latency | None
    real: frozenset[str]
    """The measures whose difference from the first column chance does not explain."""

    @property
    def prices(self) -> Prices | None:
        return self.run.result.suite.config.prices

    @property
    def tokens(self) -> float | None:
        """`None` unless every reply told its usage."""
        told = all(_spent(each, None) for each in self.shared.outcomes.values())
        return self.shared.cost.tokens if told and self.shared.outcomes else None

    @property
    def money(self) -> float | None:
        cost, prices = self.shared.cost, self.prices
        return prices.of(cost.input_tokens, cost.output_tokens) if prices and self.tokens else None


def side_by_side(runs: Mapping[str, RunSummary]) -> dict[str, Column]:
    """A variant that answered no case has no column."""
    answered = {
        name: cases
        for name, run in runs.items()
        if (cases := {each.case.id: each for each in run.outcomes if each.evaluated})
    }
    first = next(iter(answered), "")
    ids = [one for one in answered.get(first, ()) if all(one in each for each in answered.values())]
    columns = {}
    for name, cases in answered.items():
        sides = [(cases[one], answered[first][one]) for one in ids if not cases[one].case.holdout]
        prices = [runs[each].result.suite.config.prices for each in (name, first)]
        shared = summarise([cases[one] for one in ids])
        real = frozenset([*differing_rates(sides), *_differing_costs(sides, prices)])
        columns[name] = Column(runs[name], shared, Latency.of(shared.outcomes.values()), real)
    return columns


def _differing_costs(
    sides: Sequence[tuple[CaseResult, CaseResult]], prices: Sequence[Prices | None]
) -> Iterator[str]:
    measures: dict[str, Callable[[CaseResult, Prices | None], list[float]]] = {
        "tokens": lambda result, _: _spent(result, None),
        "money": _spent,
        "latency": lambda result, _: timings(result),
    }
    for name, values in measures.items():
        cases = [(values(own, prices[0]), values(first, prices[1])) for own, first in sides]
        if is_higher(cases) or is_higher([(first, own) for own, first in cases]):
            yield name


def _spent(result: CaseResult, prices: Prices | None) -> list[float]:
    """In each trial: money, or tokens with no prices. Empty if a reply did not tell."""
    spent = []
    for trial in result.planned:
        usages = [turn.reply.usage for turn in trial.trace.turns if turn.reply.usage]
        if len(usages) < len(trial.trace.turns):
            return []
        read, written = sum(u.input_tokens for u in usages), sum(u.output_tokens for u in usages)
        spent.append(prices.of(read, written) if prices else read + written)
    return spent
