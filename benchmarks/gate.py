"""How often the gate blocks harmless pull requests, and how often it catches harmful ones.

    python -m benchmarks.gate [--pulls 2000] [--seed 0]

Each pull request gets its own bots, a real baseline run on main, and a real review.
"""

import argparse
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from statistics import mean
from typing import Any

from benchmarks import simulated
from evalbot.pipeline import PriorResults, evaluate, review
from evalbot.result import Result

CASES = 50
Rates = dict[str, float]


def harmless(noisy: int, chance: random.Random) -> tuple[Rates, Rates]:
    # This distribution fits the repeated trials of a real customer-service agent (τ-bench).
    rates = {f"c{index}": chance.betavariate(0.85, 0.65) for index in range(noisy)}
    return rates, rates


def steady(chance: random.Random) -> tuple[Rates, Rates]:
    rates = {f"c{index}": 1.0 for index in range(chance.randint(0, 10))}
    return rates, rates


def one_case(on_main: float, here: float, chance: random.Random) -> tuple[Rates, Rates]:
    return {"c0": on_main}, {"c0": here}


@dataclass(frozen=True)
class Row:
    name: str
    rates: Callable[[random.Random], tuple[Rates, Rates]]
    config: dict[str, Any] = field(default_factory=dict)


ROWS = [
    Row("Harmless, 10 noisy cases", partial(harmless, 10)),
    Row("Harmless, all 50 noisy", partial(harmless, 50)),
    Row("The same, `unconfirmed: warn`", partial(harmless, 50), {"gate": {"unconfirmed": "warn"}}),
    Row("Harmless, a bot that never varies", steady),
    Row("A new error on every run", partial(one_case, 0, 1)),
    Row("An error that main shows 1 run in 5, now on every run", partial(one_case, 0.2, 1)),
    Row("A new error on half of the runs, `trials: 3`", partial(one_case, 0, 0.5), {"trials": 3}),
    Row("The same, with one trial", partial(one_case, 0, 0.5)),
    Row("An error that main shows 1 run in 10, now 8 in 10", partial(one_case, 0.1, 0.8)),
]


def measure(row: Row, pulls: int, seed: int) -> str:
    suite = simulated.suite(CASES, **row.config)
    main, head = simulated.version("main", suite), simulated.version("head", suite)
    naive, blocked, extra = [], [], []
    for pull in range(pulls):
        chance = random.Random(f"{seed} {row.name} {pull}")
        bots = simulated.Bots(dict(zip(("main", "head"), row.rates(chance), strict=True)), chance)
        baseline = evaluate(main, as_baseline=True, connect=bots.connect)
        bots.calls = 0
        judged = review(head, main, PriorResults(baseline), connect=bots.connect)
        naive.append(bool(_wrong_at_first(judged.head) - _wrong_at_first(baseline)))
        blocked.append(judged.comparison.verdict == "blocked")
        extra.append(bots.calls - CASES * suite.config.trials)
    return f"| {row.name} | {mean(naive):.1%} | {mean(blocked):.1%} | {mean(extra):.1f} |"


def _wrong_at_first(result: Result) -> set[str]:
    return {
        request
        for request, traces in result.traces.items()
        if any(trace.text == simulated.WRONG for trace in traces if not trace.extra)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pulls", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| Pull request | One run against one run blocks | evalbot blocks | Extra calls |")
    print("|---|--:|--:|--:|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(partial(measure, pulls=options.pulls, seed=options.seed), ROWS):
            print(line, flush=True)


if __name__ == "__main__":
    main()
