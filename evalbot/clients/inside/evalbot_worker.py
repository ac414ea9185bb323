"""Serves one function: a line of JSON arguments in, a line of JSON out."""

from __future__ import annotations

import importlib
import io
import json
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Iterator
from functools import reduce

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

MARK = "evalbot-worker "
MAX_LENGTH = 10_000_000


def find(name: str) -> Any:
    module, _, attribute = name.rpartition(":")
    if module.endswith(".py") or "/" in module:
        folder, module = os.path.split(module[:-3] if module.endswith(".py") else module)
        sys.path.insert(0, os.path.abspath(folder))  # noqa: PTH100
    function = reduce(getattr, attribute.split("."), importlib.import_module(module))
    if not callable(function):
        raise TypeError(f"{attribute} is not a function")
    return function


def finish(value: Any, loops: list[Any]) -> Any:
    """Awaits a coroutine and joins a stream of text."""
    if isinstance(value, (Awaitable, AsyncIterator)):
        import asyncio

        # One loop for all calls: a bot's clients are bound to the loop that first used them.
        if not loops:
            loops.append(asyncio.new_event_loop())
            asyncio.set_event_loop(loops[0])
        return finish(loops[0].run_until_complete(gather(value)), loops)
    if not isinstance(value, Iterator):
        return value
    text = io.StringIO()
    for piece in value:
        add(text, piece)
    return text.getvalue()


async def gather(value: Any) -> Any:
    if isinstance(value, Awaitable):
        return await value
    text = io.StringIO()
    async for piece in value:
        add(text, piece)
    return text.getvalue()


def add(text: io.StringIO, piece: str) -> None:
    text.write(piece)
    if text.tell() > MAX_LENGTH:
        raise OverflowError("the reply is over 10 MB, or has no end.")


def plain(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if hasattr(value, "__dataclass_fields__"):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=str)
    if hasattr(value, "tolist"):  # NumPy
        return value.tolist()
    return value.decode() if isinstance(value, bytes) else str(value)


def failure(error: BaseException) -> str:
    import traceback

    traceback.print_exc()
    missing = isinstance(error, ImportError)
    return json.dumps({"error": f"{type(error).__name__}: {error}", "missing": missing})


def main(name: str) -> None:
    # The function gets a stdin and a stdout of its own, so that a print is only a log line.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    here = os.getcwd()  # noqa: PTH109
    sys.path[:0] = [here, f"{here}/src"]
    del sys.argv[1:]

    def answer(line: str) -> None:
        print(f"\n{MARK}{line}", file=answers, flush=True)

    try:
        function = find(name)
    except Exception as error:
        answer(failure(error))
        return
    answer("{}")
    loops: list[Any] = []
    for request in requests:
        try:
            value = finish(function(*json.loads(request)), loops)
            answer(json.dumps({"value": value}, default=plain))
        except Exception as error:
            answer(failure(error))


if __name__ == "__main__":
    main(sys.argv[1])
