"""Bytes and JSON from a bot, made safe to keep."""

import json
import math

from evalbot.clients.errors import BotError
from evalbot.values import Json

MAX_BYTES = 10_000_000
MAX_DEPTH = 100


def too_long() -> BotError:
    return BotError(f"The reply is over {MAX_BYTES // 1_000_000} MB, or has no end.")


def decode(data: bytes, charset: str | None = None) -> str:
    try:
        return data.decode(charset or "utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise BotError(
            f"The reply is not valid {charset or 'UTF-8'} (byte {error.start})."
        ) from None
    except LookupError:
        return decode(data)


def load(text: str) -> Json:
    """A `storable` value. Raises `ValueError` if the text is not JSON."""
    try:
        return storable(json.loads(text, strict=False))
    except RecursionError:
        raise _too_deep() from None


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
    return BotError(f"The reply's JSON is nested more than {MAX_DEPTH} levels deep.")
