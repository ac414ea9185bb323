"""How often the gate blocks harmless pull requests, and how often it catches harmful ones.

    python -m benchmarks.gate [--pulls 2000] [--seed 0] [WORD ...]

Each pull request gets its own bots, a real baseline run on main, and a real review. In the rows
with a memory, five pull requests share a main that has already been pushed to 30 times. Words
choose the rows whose name holds one.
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
from evalbot.suite.suite import Suite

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


def every_case(on_main: float, here: float, chance: random.Random) -> tuple[Rates, Rates]:
    ids = [f"c{index}" for index in range(CASES)]
    return dict.fromkeys(ids, on_main), dict.fromkeys(ids, here)


@dataclass(frozen=True)
class Row:
    name: str
    rates: Callable[[random.Random], tuple[Rates, Rates]]
    config: dict[str, Any] = field(default_factory=dict)
    pushes: int = 1
    writes: bool = False
    near: bool = False


WARN = {"gate": {"unconfirmed": "warn"}}
ROWS = [
    Row("Harmless, 10 noisy cases", partial(harmless, 10)),
    Row("Harmless, all 50 noisy", partial(harmless, 50)),
    Row("The same, `unconfirmed: warn`", partial(harmless, 50), WARN),
    Row("Harmless, 10 noisy writes that may not be repeated", partial(harmless, 10), writes=True),
    Row("With a memory: harmless, 10 noisy cases", partial(harmless, 10), pushes=30),
    Row("With a memory: harmless, all 50 noisy", partial(harmless, 50), pushes=30),
    Row("With a memory: 10 noisy writes", partial(harmless, 10), pushes=30, writes=True),
    Row("Harmless, a bot that never varies", steady),
    Row("A new error on every run", partial(one_case, 0, 1)),
    Row("An error that main shows 1 run in 5, now on every run", partial(one_case, 0.2, 1)),
    Row("A new error on half of the runs, `trials: 3`", partial(one_case, 0, 0.5), {"trials": 3}),
    Row("The same, with one trial", partial(one_case, 0, 0.5)),
    Row("The same, near the edit", partial(one_case, 0, 0.5), near=True),
    Row("An error that main shows 1 run in 10, now 8 in 10", partial(one_case, 0.1, 0.8)),
    Row("All 50 cases from 15% to 40% wrong, `warn`", partial(every_case, 0.15, 0.4), WARN),
    Row(
        "Not critical, from 15% to 45% wrong", partial(every_case, 0.15, 0.45), {"critical": False}
    ),
]


def measure(row: Row, pulls: int, seed: int) -> str:
    suite = simulated.suite(CASES, **row.config)
    before, after = simulated.around_an_edit(suite) if row.near else (suite, suite)
    main, head = simulated.version("main", before), simulated.version("head", after)
    naive, blocked, noise, extra = [], [], [], []
    for pull in range(pulls):
        if row.pushes == 1 or pull % 5 == 0:
            chance = random.Random(f"{seed} {row.name} {pull}")
            rates = dict(zip(("main", "head"), row.rates(chance), strict=True))
            bots = simulated.Bots(rates, chance, writes=row.writes)
            previous = _history(before, bots, row.pushes - 1)
        baseline = evaluate(main, as_baseline=True, previous=previous, connect=bots.connect)
        bots.calls = 0
        judged = review(head, main, PriorResults(baseline), connect=bots.connect)
        naive.append(bool(_wrong_at_first(judged.head) - _wrong_at_first(baseline)))
        blocked.append(judged.comparison.verdict == "blocked")
        noise.append("accuracy" in judged.comparison.noisy)
        extra.append(bots.calls - CASES * suite.config.trials)
    shares = " | ".join(f"{mean(each):.1%}" for each in (naive, blocked, noise))
    return f"| {row.name} | {shares} | {mean(extra):.1f} |"


def _history(suite: Suite, bots: simulated.Bots, pushes: int) -> Result | None:
    """Only the cases that can fail are run, which is quicker and leaves the same errors."""
    cases = tuple(case for case in suite.cases if case.id in bots.rates["main"])
    main, previous = simulated.version("main", suite.model_copy(update={"cases": cases})), None
    for _ in range(pushes):
        previous = evaluate(main, as_baseline=True, previous=previous, connect=bots.connect)
    return previous


def _wrong_at_first(result: Result) -> set[str]:
    return {
        request
        for request, traces in result.traces.items()
        if any(trace.text == simulated.WRONG or trace.calls for trace in traces if not trace.extra)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pulls", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    rows = [row for row in ROWS if any(word in row.name for word in options.words or [""])]
    naive = "One run against one run blocks"
    print(f"| Pull request | {naive} | evalbot blocks | Accuracy is called noise | Extra calls |")
    print("|---|--:|--:|--:|--:|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(partial(measure, pulls=options.pulls, seed=options.seed), rows):
            print(line, flush=True)


if __name__ == "__main__":
    main()
