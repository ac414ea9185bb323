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
    """A whole run of main's own. Drift runs, unfinished and uncommitted ones are set apart."""
    new_suite: bool
    """Its figures cannot be compared with those before it."""


@dataclass(frozen=True)
class CaseHistory:
    case: str
    title: str | None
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
            if entry.uncommitted:  # nor has main's suite changed
                points.append(Point(entry, normal=False, new_suite=False))
                continue
            normal = entry.complete and entry.kind != "drift"
            points.append(Point(entry, normal, suite not in (None, entry.annotations)))
            suite = entry.annotations
        return cls(points)

    @property
    def normal(self) -> list[Entry]:
        return [point.entry for point in self.points if point.normal]

    @property
    def uncommitted(self) -> list[Point]:
        return [point for point in self.points if point.entry.uncommitted]

    @property
    def measures(self) -> list[Measure]:
        """In the method's order: critical errors, each criterion, resolution."""
        names = dict.fromkeys(name for each in self.points[::-1] for name in each.entry.rates)
        return [CRITICAL, *(Measure(name) for name in names if name != "resolution"), RESOLUTION]

    def case_history(self, case: str) -> CaseHistory:
        judged = [each for each in self._of_main if _judges(each, case)]
        runs = [each for each in judged if each.kind != "drift"]
        failures = list(takewhile(lambda each: case in each.failing, runs))
        drifted = judged and case in judged[0].failing and not failures
        titles = next((each.titles for each in self._of_main if case in each.cases), None)
        return CaseHistory(
            case,
            title=(titles or {}).get(case),
            latest=runs[0] if runs else None,
            since=failures[-1] if failures else None,
            passed=next(iter(runs[len(failures) :]), None),
            drift=judged[0] if drifted else None,
        )

    @property
    def troubles(self) -> list[CaseHistory]:
        """The cases of today's suite that fail, on main or in the last drift run."""
        current = self._of_main[0].cases if self._of_main else {}
        suspects = {case for each in self._of_main for case in each.failing}
        histories = (self.case_history(case) for case in current if case in suspects)
        return [each for each in histories if each.since or each.drift]

    @cached_property
    def _of_main(self) -> list[Entry]:
        """Newest first. Edits that were never committed must not make a commit look guilty."""
        return [each.entry for each in reversed(self.points) if not each.entry.uncommitted]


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
