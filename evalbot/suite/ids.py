"""Ids for cases that come without one."""

from collections.abc import Collection
from itertools import chain, count

from evalbot.suite.knowledge import slug
from evalbot.values import digest

_LONGEST = 48


def id_from(text: str, taken: Collection[str] = ()) -> str:
    """Made from the text and not from its position, so that it survives a reordering."""
    name = slug(text.replace("'", " ").replace("’", " "))
    if not name or len(name) > _LONGEST:
        start = name[: _LONGEST - 6].rpartition("-")[0] or "case"
        name = f"{start}-{digest(text)[:6]}"
    numbers = chain(range(2, 100), count(len(taken)))  # or a thousand twins would take long
    names = chain([name], (f"{name}-{number}" for number in numbers))
    return next(each for each in names if each not in taken)
