"""Ids for cases that come without one."""

from collections.abc import Container
from itertools import chain, count

from evalbot.suite.knowledge import slug
from evalbot.values import digest

_LONGEST = 48


def id_from(text: str, taken: Container[str] = ()) -> str:
    """Made from the text and not from its position, so that it survives a reordering."""
    name = slug(text.replace("'", " ").replace("’", " "))
    if not name or len(name) > _LONGEST:
        start = name[: _LONGEST - 6].rpartition("-")[0] or "case"
        name = f"{start}-{digest(text)[:6]}"
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(each for each in names if each not in taken)
