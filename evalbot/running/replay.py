"""Traces from a recording."""

from evalbot.clients.checkout import Checkout
from evalbot.running.source import Keep, Source, Wanted
from evalbot.targets.recorded import Recording


class Replay(Source):
    def __init__(self, path: str, checkout: Checkout) -> None:
        self._recording = Recording(path, checkout)

    def produce(self, wanted: Wanted, keep: Keep) -> None:
        """A case's lines are its trials, however many are asked for."""
        for case, _ in wanted:
            for trace in self._recording.traces(case):
                keep(case, trace)
