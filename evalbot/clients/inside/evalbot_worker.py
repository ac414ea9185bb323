"""Serves one function: a line of JSON arguments in, a line of JSON out."""

from __future__ import annotations

import importlib
import json
import os
import sys
from collections.abc import AsyncIterable, Awaitable, Iterator, Mapping
from functools import reduce

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

MARK = "evalbot-worker "
MAX_LENGTH = 10_000_000


class Fault(Exception):
    """Its argument is the answer, which evalbot puts into words."""


def find(name: str) -> Any:
    module, _, attribute = name.rpartition(":")
    if module.endswith(".py") or "/" in module:
        folder, module = os.path.split(module[:-3] if module.endswith(".py") else module)
        sys.path.insert(0, os.path.abspath(folder))  # noqa: PTH100
    function = reduce(getattr, attribute.split("."), importlib.import_module(module))
    if not callable(function):
        raise Fault({"no_function": attribute})
    return function


def finish(value: Any, loops: list[Any]) -> Any:
    """Awaits a coroutine, and takes a stream or a framework's run to its end."""
    is_run = hasattr(value, "stream_events") and hasattr(value, "to_input_list")
    if is_run or isinstance(value, (Awaitable, AsyncIterable)):
        import asyncio

        # One loop for all calls: a bot's clients are bound to the loop that first used them.
        if not loops:
            loops.append(asyncio.new_event_loop())
            asyncio.set_event_loop(loops[0])
        return finish(loops[0].run_until_complete(gather(value)), loops)
    if hasattr(value, "until_done"):
        value.until_done()
        return runner_messages(value)
    if not isinstance(value, Iterator):
        return value
    with Stream() as stream:
        for piece in value:
            stream.add(piece)
    return stream.whole()


async def gather(value: Any) -> Any:
    if isinstance(value, Awaitable):
        return await value
    if hasattr(value, "until_done"):
        await value.until_done()
        return runner_messages(value)
    if hasattr(value, "to_input_list"):
        async for _ in value.stream_events():
            pass
        return plain(value)
    with Stream() as stream:
        async for piece in value:
            stream.add(piece)
    return stream.whole()


class Stream:
    def __init__(self) -> None:
        self._pieces: list[Any] = []
        self._length = 0

    def __enter__(self) -> Stream:
        return self

    def __exit__(self, _kind: Any, error: BaseException | None, _traceback: Any) -> bool:
        """A failure becomes the last event, since those before it may show a call."""
        has_events = any(isinstance(piece, (dict, list)) for piece in self._pieces)
        if not (isinstance(error, Exception) and has_events and self._length <= MAX_LENGTH):
            return False
        self._pieces.append({"type": "error", "error": cause(error)})
        return True

    def add(self, piece: Any) -> None:
        # Copied at once: a framework may go on changing the object that it yielded.
        text = piece if isinstance(piece, str) else json.dumps(piece, default=plain)
        self._pieces.append(piece if isinstance(piece, str) else json.loads(text))
        self._length += len(text) or 1
        if self._length > MAX_LENGTH:
            raise Fault({"too_long": True})

    def whole(self) -> Any:
        pieces = [piece for piece in self._pieces if piece is not None]
        if all(isinstance(piece, str) for piece in pieces):
            return "".join(pieces)
        return {"events": pieces, "yielded": True}


def runner_messages(runner: Any) -> Any:
    """Anthropic's tool runner yields no tool's result, and shows them only to this callback."""
    seen: dict[str, Any] = {}
    runner.set_messages_params(lambda params: seen.update(params) or params)
    return {"messages": list(seen["messages"])}


def plain(value: Any) -> Any:
    """A framework's result also holds its agents, clients and keys: only the messages are taken."""
    if hasattr(value, "to_input_list"):  # the Agents SDK
        usage = value.context_wrapper.usage
        spent = {"input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens}
        return {"new_items": value.new_items, "final_output": value.final_output, "usage": spent}
    if hasattr(value, "to_input_item"):
        return {"type": value.type, "raw_item": value.raw_item}
    if hasattr(value, "new_messages"):  # pydantic-ai
        return {"messages": value.new_messages(), "final_output": getattr(value, "output", None)}
    if hasattr(value, "handoffs") and hasattr(value, "instructions"):  # an agent, in an event
        return {"name": value.name}
    return plain_data(value)


def plain_data(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if hasattr(value, "__dataclass_fields__"):
        names = [name for name in value.__dataclass_fields__ if not name.startswith("_")]
        return {name: getattr(value, name, None) for name in names}
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=str)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy
        return value.tolist()
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:  # a picture, or a model's signature
            return f"[{len(value)} bytes]"
    return str(value)


def cause(error: BaseException) -> str:
    import traceback

    traceback.print_exc()
    return f"{type(error).__name__}: {error}"


def failure(error: BaseException) -> str:
    if isinstance(error, Fault):
        return json.dumps(error.args[0])
    # The Agents SDK's exceptions tell what the run had done.
    if items := getattr(getattr(error, "run_data", None), "new_items", None):
        value = {"new_items": items, "final_output": "", "text": "", "error": cause(error)}
        return json.dumps({"value": value}, default=plain)
    return json.dumps({"error": cause(error), "missing": isinstance(error, ImportError)})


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
