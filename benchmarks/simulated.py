"""Seeded, simulated bots for the real pipeline. Only the bot is simulated."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalbot.result import Origin
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.expect import Action
from evalbot.suite.suite import Suite
from evalbot.trace import Call, Exchange, Reply, Trace
from evalbot.version import Version

RIGHT, WRONG = "Delivery takes 5 business days.", "Delivery takes 48 hours."


def suite(cases: int, *, critical: bool = True, **config: Any) -> Suite:
    """Each case has one fact, and by default getting it wrong is critical."""
    expect = {"accuracy": {"contains": "5 business days"}}
    annotations = {"expect": expect, "critical": ["accuracy"] * critical}
    return Suite(
        config=Config.model_validate({"target": {"type": "command", "run": "bot"}, **config}),
        cases=tuple(
            Case.model_validate({"id": f"c{index}", "input": f"Question {index}", **annotations})
            for index in range(cases)
        ),
    )


def around_an_edit(written: Suite) -> tuple[Suite, Suite]:
    """Before and after an edit of the line that names a tool which the first case forbids."""
    first, *others = written.cases
    expect = first.expect.model_copy(update={"action": Action(forbidden=("refund",))})
    cases = first.model_copy(update={"expect": expect}), *others
    before, after = (
        written.model_copy(update={"cases": cases, "prompts": {"prompt.md": line}})
        for line in ("Never call refund.", "Call refund with care.")
    )
    return before, after


def version(name: str, written: Suite) -> Version:
    return Version(Path(name), written, Origin(commit=name), ("prompt.md",), {"prompt.md": name})


@dataclass
class Bots:
    """Give `connect` to the pipeline."""

    rates: Mapping[str, Mapping[str, float]]
    """For each version, how often each case shows its error."""
    chance: random.Random
    calls: int = 0
    writes: bool = False
    """The error is a write that nobody asked for, rather than a wrong fact."""

    @contextmanager
    def connect(self, config: Config, folder: Path, **options: Any) -> Iterator["Runner"]:
        yield Runner(self, self.rates[folder.name])


@dataclass
class Runner:
    bots: Bots
    rates: Mapping[str, float]
    stopped: str | None = None
    interrupted: bool = False

    def run(self, wanted: Sequence[tuple[Case, int]]) -> dict[str, list[Trace]]:
        return {case.request: [self._trial(case) for _ in range(count)] for case, count in wanted}

    def _trial(self, case: Case) -> Trace:
        self.bots.calls += 1
        wrong = self.bots.chance.random() < self.rates.get(case.id, 0)
        reply = Reply(text=WRONG if wrong else RIGHT, calls=())
        if wrong and self.bots.writes:
            reply = Reply(text=RIGHT, calls=(Call(tool="cancel_order"),))
        return Trace(turns=(Exchange(user=case.input[0].user, reply=reply),))
