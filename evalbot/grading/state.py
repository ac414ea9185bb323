"""The tools' state: what changed in it, and what a JMESPath reads there."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from evalbot.grading.pairing import fits
from evalbot.suite.case import Case
from evalbot.trace import Trace
from evalbot.values import Json, digest

Path = tuple[str, ...]

_EMPTY: tuple[Json, ...] = (None, [], {})


def start(case: Case, trace: Trace) -> Json:
    """The state before the first turn, or `None`: a case without `state` does not tell."""
    return trace.state_before if trace.state_before is not None else case.state or None


def read(expression: str, state: Json) -> Json:
    """What is not there reads as `None`, even under a function such as `length`."""
    import jmespath

    try:
        return jmespath.search(expression, state)
    except (ValueError, TypeError):
        return None


def holds(expression: str, expected: Json, state: Json) -> bool:
    return fits(read(expression, state), expected)


def changes(case: Case, trace: Trace, may_change: Sequence[str]) -> list[Path] | None:
    """Where the final state differs from the first, or `None` if either is unknown."""
    before = start(case, trace)
    if before is None or trace.state is None:
        return None
    free = [*may_change, *(part for action in case.actions for part in action.may_change)]
    return list(_differences(before, trace.state, (), [steps(part) for part in free]))


@lru_cache(maxsize=1024)
def steps(path: str) -> Path:
    """`orders."A-1".lines[*].seen` as its keys. Any index stands for every item of its list."""
    parts = re.findall(r'"([^"]*)"|(\[[^\]]*\])|([^.\["]+)', path.removeprefix("$."))
    return tuple("*" if index else quoted or bare for quoted, index, bare in parts)


def _differences(before: Json, after: Json, path: Path, free: list[Path]) -> Iterator[Path]:
    if before == after or any(_ends_with(path, pattern) for pattern in free):
        return
    if before in _EMPTY and after in _EMPTY:
        return
    if isinstance(before, list) and isinstance(after, list):
        before, after = _by_identity(before, after, free)
    if not (isinstance(before, dict | None) and isinstance(after, dict | None)):
        retyped = type(before) is not type(after) and not isinstance(before, dict)
        if not (retyped and fits(after, before)):  # "12" may come back as 12
            yield path
        return
    old, new = ({str(key): item for key, item in (side or {}).items()} for side in (before, after))
    for key in old | new:
        yield from _differences(old.get(key), new.get(key), (*path, key), free)


def _ends_with(path: Path, pattern: Path) -> bool:
    return 0 < len(pattern) <= len(path) and all(map(fnmatchcase, path[-len(pattern) :], pattern))


def _by_identity(before: list[Json], after: list[Json], free: list[Path]) -> tuple[Json, Json]:
    """Key two lists so that an item meets itself, wherever it has moved."""
    first = next((item for item in before + after if isinstance(item, dict)), {})
    names = sorted((key for key in first if _names_an_id(str(key))), key=lambda key: key != "id")
    for name in names:
        if (name,) not in free and _tells_apart(name, before) and _tells_apart(name, after):
            old, new = ({str(item[name]): item for item in side} for side in (before, after))
            return old, new
    if sorted(map(digest, before)) == sorted(map(digest, after)):
        return {}, {}
    return dict(enumerate(before)), dict(enumerate(after))


def _names_an_id(key: str) -> bool:
    return key in ("id", "ID", "uuid", "key", "sku") or key.endswith(("_id", "Id"))


def _tells_apart(key: str, items: list[Json]) -> bool:
    found = {str(item[key]) for item in items if isinstance(item, dict) and key in item}
    return len(found) == len(items)
