"""The pull request's side and main's, taken through the steps of a review together."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from evalbot.evaluation.baseline import Main
from evalbot.evaluation.confirm import confirm, fill_gaps
from evalbot.evaluation.grades import Marking
from evalbot.evaluation.notes import hints
from evalbot.evaluation.run import Connect, Side, blank_result, runner_for
from evalbot.result import ComparisonContext, Note, Result, Selection, note
from evalbot.running.budget import Spending
from evalbot.verdict.errors import beyond
from evalbot.verdict.gate import stricter
from evalbot.verdict.pairs import Examiner
from evalbot.version import Version


@dataclass(frozen=True)
class PriorResults:
    """What was already paid for. Results of other versions are passed over."""

    baseline: Result | None = None
    """Main's own run. That of an older version serves only if main gives no answer now."""
    head: Sequence[Result] = ()
    """From this branch's earlier reviews, newest first."""
    base: Sequence[Result] = ()
    """Main's side of those reviews."""


class Sides:
    def __init__(
        self, head: Side, main: Main, stored: PriorResults, folders: tuple[Path, Path]
    ) -> None:
        self._head, self._main, self._stored, self._folders = head, main, stored, folders
        self._gate = stricter(head.blank.suite.config.gate, main.blank.suite.config.gate)
        self._cases = Examiner(head.blank, main.blank, {}).cases
        self._same_bot = main.is_same_bot(head)

    def recall(self) -> None:
        self._main.recall(self._cases, self._stored.base)
        self._head.reuse(self._cases, self._stored.head)
        if self._same_bot:
            self._head.adopt(self._cases, self._main.traces)

    def without_recalled(self, given: ComparisonContext) -> ComparisonContext:
        """Earlier runs' counts must not count the recalled traces a second time."""
        if not given.earlier:
            return given
        # A recording is read again, and its lines are the very trials that were counted.
        earlier = (
            {} if self._head.recorded else beyond(self.marking().pairs(ask=False), given.earlier)
        )
        return given.model_copy(update={"earlier": earlier})

    def complete(self) -> None:
        self._head.complete(self._cases)
        if self._same_bot:
            self._main.traces = self._head.traces
        elif self._main_matters:
            self._main.complete(self._cases)
            self._main.fall_back(self._cases)

    def marking(self) -> Marking:
        stored = self._stored
        earlier = [*stored.head, *stored.base, *filter(None, [stored.baseline])]
        return Marking(self._head, self._main, self._folders, earlier)

    def confirm(self, marking: Marking, given: ComparisonContext) -> list[Note]:
        if not self._main_matters:
            return []
        fill_gaps(self._main, marking.pairs(), self._gate)
        return confirm(self._head, self._main, marking, given, self._gate)

    def notes(self) -> list[Note]:
        head, main = self._head, self._main
        same = [note("note.same_bot")] if self._same_bot else []
        of_main = [*main.notes(), *same] if self._comparable else []
        return [*of_main, *hints(head.blank.suite, main.blank.suite, head.traces)]

    @property
    def _comparable(self) -> bool:
        return self._head.answered and not self._head.interrupted

    @property
    def _main_matters(self) -> bool:
        return self._comparable and not self._same_bot


@contextmanager
def open_sides(
    version: Version,
    base: Version | None,
    stored: PriorResults,
    selection: Selection | None,
    connect: Connect,
) -> Iterator[Sides]:
    """One budget covers both. A bot starts only when a trial needs it."""
    spending = Spending(version.suite.config.budget, version.suite.config.prices)
    with ExitStack() as stack:
        here, there = stack.enter_context(runner_for(connect, version, spending)), None
        if base:
            mains = runner_for(connect, base, spending, main=True, working_folder=version.folder)
            there = stack.enter_context(mains)
        head = Side(blank_result(version, selection), here)
        main = Main(base, stored.baseline, version, selection, there)
        yield Sides(head, main, stored, (version.folder, (base or version).folder))
