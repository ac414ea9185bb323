"""Main's memory: each case's last trials, carried from one baseline to the next."""

import re
from collections.abc import Sequence

from evalbot import keys
from evalbot.result import Recent
from evalbot.suite.case import Case
from evalbot.values import Count
from evalbot.verdict import noise
from evalbot.verdict.cases import Trial, distinct_errors

TRIALS = 30


def memory_key(case: Case) -> str:
    return keys.recent_trials(case.request, keys.annotations(case))


def remember(before: Recent | None, trials: Sequence[Trial]) -> Recent:
    before = before or Recent()
    known = [(kind, subject) for kind, subjects in before.errors.items() for subject in subjects]
    errors: dict[str, dict[str, str]] = {}
    for identity in dict.fromkeys([*known, *distinct_errors(trials)]):
        latest = "".join("01"[trial.shows(identity)] for trial in trials)
        if "1" in (shown := (_shown(before, identity) + latest)[-TRIALS:]):
            errors.setdefault(identity[0], {})[identity[1]] = shown
    return Recent(trials=min(TRIALS, before.trials + len(trials)), errors=errors)


def intermittent(recent: Recent | None, identity: tuple[str, str]) -> Count | None:
    """How often main showed this error lately, if it came and went by chance."""
    shown = _shown(recent, identity) if recent else ""
    streaks = list(re.finditer("1+", shown))
    if not any(_is_brief(each, alone=len(streaks) == 1) for each in streaks):
        return None
    seen, last = shown.count("1"), len(streaks[-1][0])
    others = Count(seen=seen - last, of=len(shown) - last)
    # It may have been rare, then steady, then mended.
    mended = noise.clearly_worse(Count(seen=last, of=last), others)
    return None if mended else Count(seen=seen, of=len(shown))


def was_steady(recent: Recent | None) -> bool:
    """Whether main's last trials all showed one same error."""
    shown = (each for kind in recent.errors.values() for each in kind.values()) if recent else ()
    return any(each.endswith("1" * noise.STEADY) for each in shown)


def flakiness(recent: Recent) -> Count:
    """The trials that showed its most changeable error, if any came and went."""
    identities = [
        (kind, subject) for kind, subjects in recent.errors.items() for subject in subjects
    ]
    counts = filter(None, (intermittent(recent, each) for each in identities))
    return max(counts, key=lambda each: each.rate * (1 - each.rate), default=Count())


def _shown(recent: Recent, identity: tuple[str, str]) -> str:
    kind, subject = identity
    return recent.errors.get(kind, {}).get(subject, "0" * recent.trials)


def _is_brief(streak: re.Match[str], *, alone: bool) -> bool:
    """One that opens the memory may be the end of a long one. A lone pair is two bad versions."""
    return streak.start() > 0 and len(streak[0]) < (2 if alone else noise.STEADY)
