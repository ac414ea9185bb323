"""How often blame finds the guilty part of an edit, and at what cost.

    python -m benchmarks.blame [--pulls 200] [--seed 0]

Each pull request rewrites every rule of a real prompt file, and goes through the real pipeline.
Only the bot is simulated: it reads the prompt of the version that it is run in.
"""

import argparse
import json
import random
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from benchmarks import simulated
from evalbot.pipeline import PriorResults, review
from evalbot.suite.config import Config
from evalbot.version import read_version


class Row(NamedTuple):
    name: str
    parts: int
    causes: int = 1
    rates: tuple[float, float] = (0, 1)


ROWS = [
    Row("1 cause in 16 parts, steady error", 16),
    Row("1 in 64", 64),
    Row("1 in 16, the error going from 10% to 80%", 16, rates=(0.1, 0.8)),
    Row("2 parts together, of 16", 16, causes=2),
]
CASE = {"id": "c0", "input": "When?", "expect": {"accuracy": {"contains": "5 business days"}}}
CONFIG = {"cases": "cases.json", "watch": "prompt.md", "target": {"type": "command", "run": "bot"}}


def write(folder: Path, rules: list[str]) -> Path:
    folder.mkdir()
    (folder / "prompt.md").write_text("".join(f"- {rule}\n" for rule in rules))
    (folder / "cases.json").write_text(json.dumps([CASE | {"critical": "accuracy"}]))
    (folder / "evalbot.yml").write_text(json.dumps(CONFIG))
    return folder / "evalbot.yml"


def measure(row: Row, pulls: int, seed: int) -> str:
    outcomes, calls = [], []
    with tempfile.TemporaryDirectory() as scratch:
        main, head = (
            read_version(
                write(Path(scratch, name), [f"Rule {n} {name}." for n in range(row.parts)])
            )
            for name in ("main", "head")
        )
        for pull in range(pulls):
            chance = random.Random(f"{seed} {row.name} {pull}")
            guilty = sorted(chance.sample(range(row.parts), row.causes))
            usual, searching = simulated.Bots({}, chance), simulated.Bots({}, chance)
            connect = partial(_connect, row, guilty, usual, searching, Path(scratch))
            blames = review(head, main, PriorResults(), connect=connect).head.blame
            for blame in blames.values():  # none unless the error was confirmed
                found = [each.line - 1 for each in blame.places]
                outcomes.append("right" if found == guilty else "wrong" if found else "none")
                calls.append(searching.calls)
    right, wrong = (outcomes.count(word) / len(outcomes) for word in ("right", "wrong"))
    cells = [len(calls), f"{right:.1%}", f"{wrong:.1%}", f"{mean(calls):.1f}", max(calls)]
    return f"| {row.name} | {' | '.join(map(str, cells))} |"


@contextmanager
def _connect(
    row: Row,
    guilty: list[int],
    usual: simulated.Bots,
    searching: simulated.Bots,
    own: Path,
    config: Config,
    folder: Path,
    **options: Any,
) -> Iterator[Any]:
    prompt = (folder / "prompt.md").read_text()
    bots = usual if folder.is_relative_to(own.resolve()) else searching
    rate = row.rates[all(f"Rule {each} head." in prompt for each in guilty)]
    yield simulated.Runner(bots, {"c0": rate})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pulls", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| Edit | Errors confirmed | Right | Wrong | Calls on average | At most |")
    print("|---|--:|--:|--:|--:|--:|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(partial(measure, pulls=options.pulls, seed=options.seed), ROWS):
            print(line, flush=True)


if __name__ == "__main__":
    main()
