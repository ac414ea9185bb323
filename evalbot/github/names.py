"""The names of evalbot's artifacts. GitHub looks up exact names only, so they carry the index.

evalbot-shop-baseline-<fingerprint>       what a pull request looks up
evalbot-shop-2026-03-02-pr12-1a2b3c4-1    the archive: date, occasion, commit, attempt
"""

import datetime
import re
from dataclasses import dataclass

_DATED = re.compile(
    r"evalbot-(?:(?P<suite>.+)-)?(?P<date>\d{4}-\d\d-\d\d)"
    r"-(?P<occasion>main|branch|drift|queue|pr\d{1,9}|shard\d{1,9}of\d{1,9})"
    r"-(?P<commit>[0-9a-f]{7})-(?P<attempt>\d{1,9})(?:-x[0-9a-f]+)?"
)


def baseline_name(suite: str | None, fingerprint: str) -> str:
    return f"{_prefix(suite)}baseline-{fingerprint}"


def is_baseline_name(name: str, suite: str | None) -> bool:
    return bool(re.fullmatch(re.escape(baseline_name(suite, "")) + "[0-9a-f]+", name))


@dataclass(frozen=True)
class DatedName:
    suite: str | None
    date: datetime.date
    occasion: str
    """`main`, `branch` (a push elsewhere), `drift`, `queue`, `pr12` or `shard2of8`."""
    commit: str
    attempt: int

    def __str__(self) -> str:
        return f"{_prefix(self.suite)}{self.date}-{self.occasion}-{self.commit[:7]}-{self.attempt}"

    @classmethod
    def parse(cls, name: str) -> "DatedName | None":
        """A name may end in `-x<random>`, when its run had already used it."""
        found = _DATED.fullmatch(name)
        if not found:
            return None
        try:
            date = datetime.date.fromisoformat(found["date"])
        except ValueError:
            return None
        return cls(found["suite"], date, found["occasion"], found["commit"], int(found["attempt"]))


def _prefix(suite: str | None) -> str:
    return f"evalbot-{suite}-" if suite else "evalbot-"
