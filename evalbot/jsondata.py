"""Walking JSON whose shape belongs to somebody else."""

import json
from collections.abc import Callable, Iterator

from evalbot.values import Json


def leaves(value: Json, *, keys: bool = False) -> Iterator[tuple[str, Json]]:
    """Every plain value in order, with the key nearest to it. With `keys`, they are values too."""
    stack: list[tuple[str, Json]] = [("", value)]
    while stack:
        key, item = stack.pop()
        if isinstance(item, dict):
            stack.extend((str(name), inner) for name, inner in reversed(item.items()))
            stack.extend((key, name) for name in reversed(item) if keys)
        elif isinstance(item, list | tuple):
            stack.extend((key, inner) for inner in reversed(item))
        else:
            yield key, item


def map_leaves(value: Json, change: Callable[[Json], Json], *, keys: bool = False) -> Json:
    """The same shape, with every plain value changed."""
    if isinstance(value, dict):
        return {
            change(key) if keys else key: map_leaves(item, change, keys=keys)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return type(value)(map_leaves(item, change, keys=keys) for item in value)
    return change(value)


def parse_json(text: str) -> Json:
    """The object or the list that a text holds, or `None`."""
    if text[:1] not in ("{", "["):
        return None
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
