"""Reading what a bot or a model sends: bytes, JSON, text and token counts."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager

from evalbot.clients.errors import BotError
from evalbot.messages import say
from evalbot.trace import Usage
from evalbot.values import Json

MAX_BYTES = 10_000_000
MAX_DEPTH = 100
MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)

_READ = ("input", "prompt", "request")
_WRITTEN = ("output", "completion", "response", "candidates")
# Anthropic, Bedrock and Gemini leave these out of their input. Other vendors' details are in it.
_READ_BESIDES = ("cachecreationinput", "cachereadinput", "cachewriteinput", "tooluseprompt")


@contextmanager
def reading() -> Iterator[None]:
    """A reply may hold anything. Whatever goes wrong in reading it costs only its own trial."""
    try:
        yield
    except MALFORMED as error:
        raise BotError(say("reply.unreadable", kind=type(error).__name__, why=error)) from None


def too_long() -> BotError:
    return BotError(say("reply.too_long", size=MAX_BYTES // 1_000_000))


@reading()
def decode(data: bytes, charset: str | None = None) -> str:
    try:
        return data.decode(charset or "utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise BotError(
            say("reply.bad_encoding", encoding=charset or "UTF-8", byte=error.start)
        ) from None
    except LookupError:
        return decode(data)


def load(text: str) -> Json:
    """A `storable` value. Raises `ValueError` if the text is not JSON."""
    try:
        return storable(json.loads(text, strict=False))
    except RecursionError:
        raise _too_deep() from None


def not_json(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return say("reply.not_json", line=error.lineno, column=error.colno)
    return say("reply.huge_number")


def load_or_keep(value: Json) -> Json:
    """An object or a list that came as a string, as tools' arguments and results do."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            return load(value)
        except ValueError:
            pass
    return value


def dump(value: Json) -> bytes:
    return json.dumps(value, default=str).encode()


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def storable(value: Json, depth: int = 0) -> Json:
    """A copy that strict JSON in UTF-8 can hold: no NaN, and no half of a surrogate pair."""
    if isinstance(value, str):
        if value.isascii():
            return value
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict):
        return {storable(str(key)): storable(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [storable(item, depth + 1) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int) else str(value)


def _too_deep() -> BotError:
    return BotError(say("reply.too_deep", most=MAX_DEPTH))


def search(expression: str, data: Json) -> Json:
    if expression.isidentifier():  # most are, and jmespath is slow to import
        return data.get(expression) if isinstance(data, dict) else None
    import jmespath

    try:
        return jmespath.search(expression, data)
    except MALFORMED as error:
        raise BotError(say("reply.bad_path", path=expression, why=error)) from None


def text_of(content: Json) -> str:
    if holds(content, "type"):  # a model's content blocks
        blocks = [block for block in content if block["type"] in ("text", "output_text")]
        if blocks or content[0]["type"] in ("tool_use", "thinking", "reasoning"):
            return "".join(as_text(block.get("text") or "") for block in blocks)
    return "" if content is None else as_text(content)


def usage_of(usage: Json) -> Usage | None:
    """Any vendor's counts. Cached tokens are input, and thinking is output."""
    if not isinstance(usage, dict):
        return None
    counts = {}
    for name, told in usage.items():
        count = told.get("total") if isinstance(told, dict) else told  # Vercel's providers nest it
        if "token" in name.lower() and re.fullmatch(r"[0-9]{1,12}(\.0+)?", str(count)):
            counts[re.sub(r"_|tokens$|token_?count$", "", name.lower())] = int(float(str(count)))
    read = next((counts[name] for name in _READ if name in counts), None)
    written = next((counts[name] for name in _WRITTEN if name in counts), None)
    if read is None and written is None:
        return None
    read = (read or 0) + sum(counts.get(name, 0) for name in _READ_BESIDES)
    written = (written or 0) + counts.get("thoughts", 0)
    # Some servers count thinking in the total alone.
    return Usage(input_tokens=read, output_tokens=max(written, counts.get("total", 0) - read))


def holds(value: Json, *keys: str) -> bool:
    """Whether this is a list of objects, each with one of these keys."""
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(item, dict) and not item.keys().isdisjoint(keys) for item in value)
    )
