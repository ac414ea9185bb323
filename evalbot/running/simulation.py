"""The one simulator of a job, and what it has said so far on any side."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from evalbot import keys
from evalbot.clients.checkout import Checkout
from evalbot.running.customer import PROMPT_VERSION
from evalbot.suite.config import Config, Simulator
from evalbot.trace import Trace, Utterance

Traces = Mapping[str, Sequence[Trace]]
"""By `Case.request`."""


@dataclass(frozen=True)
class Simulation:
    config: Config
    """Of the version whose simulator serves."""
    checkout: Checkout
    said: dict[str, Utterance] = field(default_factory=dict)
    """By `Utterance.key`."""

    @cached_property
    def setup(self) -> str | None:
        return setup_of(self.config.simulator)

    def made(self, trace: Trace) -> bool:
        """Another simulator's conversation would pass its own ways off as the bot's."""
        return trace.simulated is None or trace.simulated.setup == self.setup

    def remember(self, stored: Iterable[Traces]) -> None:
        """The first source wins."""
        for trace in (trace for traces in stored for each in traces.values() for trace in each):
            for utterance in trace.simulated.said if trace.simulated else ():
                if utterance.text is not None:
                    self.said.setdefault(utterance.key, utterance)


def setup_of(simulator: Simulator | None) -> str | None:
    if simulator is None:
        return None
    how = simulator.type, simulator.base_url, simulator.options, PROMPT_VERSION
    return keys.simulator_setup(simulator.model, *how)
