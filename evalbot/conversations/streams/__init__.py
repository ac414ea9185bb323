"""A streamed reply, folded into a value that `parse_reply` reads."""

from collections.abc import Mapping

from evalbot.conversations.streams.own import assemble, read_events
from evalbot.values import Json


def read_stream(
    text: str, media_type: str = "", paths: Mapping[str, str] = {}
) -> dict[str, Json] | None:
    events = read_events(text, media_type)
    return None if events is None else from_events(events, paths)


def from_events(events: list[Json], paths: Mapping[str, str] = {}) -> dict[str, Json]:
    return assemble([it if isinstance(it, dict) else {"text": it} for it in events], dict(paths))
