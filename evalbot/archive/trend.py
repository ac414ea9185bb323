"""Main's runs in order, and the history of each case through them."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from evalbot.archive.entry import Entry
from evalbot.values import Count


@dataclass(frozen=True)
class Measure:
    """A team may name a criterion `critical`, so a name alone does not tell which one it is."""

    name: str
    is_rate: bool = True

    def count(self, entry: Entry) -> Count | None:
        count = entry.rates.get(self.name) if self.is_rate else entry.critical
        return count if count and count.of else None

    def level(self, count: Count) -> float:
        return count.rate if self.is_rate else count.seen


CRITICAL, RESOLUTION = Measure("critical", is_rate=False), Measure("resolution")


@dataclass(frozen=True)
class Point:
    entry: Entry
    normal: bool
    """A whole run of main's own. Drift runs and unfinished ones are shown, but set apart."""
    new_suite: bool
    """Its figures cannot be compared with those before it."""


@dataclass(frozen=True)
class CaseHistory:
    case: str
    latest: Entry | None
    """Main's last run that judged the case."""
    since: Entry | None
    """The first of the runs in which it has failed without a break, if it fails now."""
    passed: Entry | None
    """The last run in which it passed."""
    drift: Entry | None
    """A later drift run in which it fails, though it passed on main."""

    @property
    def edited(self) -> bool:
        """The case itself changed as it began to fail."""
        if self.since is None or self.passed is None:
            return False
        return self.since.cases[self.case] != self.passed.cases[self.case]


@dataclass(frozen=True)
class Trend:
    points: list[Point]
    """Oldest first."""

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Trend":
        """Reviews of a change and runs of a few cases say nothing of main, and are left out."""
        points, suite = [], None
        for entry in _in_order(e for e in entries if e.kind != "review" and not e.partial):
            normal = entry.complete and entry.kind != "drift"
            points.append(Point(entry, normal, suite not in (None, entry.annotations)))
            suite = entry.annotations
        return cls(points)

    @property
    def normal(self) -> list[Entry]:
        return [point.entry for point in self.points if point.normal]

    @property
    def measures(self) -> list[Measure]:
        """In the method's order: critical errors, each criterion, resolution."""
        names = dict.fromkeys(name for entry in self._newest_first for name in entry.rates)
        return [CRITICAL, *(Measure(name) for name in names if name != "resolution"), RESOLUTION]

    def case_history(self, case: str) -> CaseHistory:
        judged = [each for each in self._newest_first if _judges(each, case)]
        runs = [each for each in judged if each.kind != "drift"]
        failures = list(takewhile(lambda each: case in each.failing, runs))
        drifted = judged and case in judged[0].failing and not failures
        return CaseHistory(
            case,
            latest=runs[0] if runs else None,
            since=failures[-1] if failures else None,
            passed=next(iter(runs[len(failures) :]), None),
            drift=judged[0] if drifted else None,
        )

    @property
    def troubles(self) -> list[CaseHistory]:
        """The cases of today's suite that fail, on main or in the last drift run."""
        current = self.points[-1].entry.cases if self.points else {}
        suspects = {case for each in self._newest_first for case in each.failing}
        histories = (self.case_history(case) for case in current if case in suspects)
        return [each for each in histories if each.since or each.drift]

    @cached_property
    def _newest_first(self) -> list[Entry]:
        return [point.entry for point in reversed(self.points)]


def _judges(entry: Entry, case: str) -> bool:
    return case in entry.cases and case not in entry.unjudged


def _in_order(entries: Iterable[Entry]) -> list[Entry]:
    """A job that is run again next month still tells of its own commit, not of today's main."""
    by_date = sorted(entries, key=lambda each: each.date)
    first: dict[str, datetime.datetime] = {}

    def moment(entry: Entry) -> datetime.datetime:
        if entry.kind == "push" and entry.commit:
            return first.setdefault(entry.commit, entry.date)
        return entry.date

    return sorted(by_date, key=moment)
