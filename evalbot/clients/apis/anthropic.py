"""Anthropic's Messages."""

from collections.abc import Iterable
from dataclasses import dataclass

from evalbot.clients.apis.base import (
    Api,
    Completion,
    Ending,
    Message,
    Prompt,
    ToolCall,
    merged,
    paragraphs,
    result_text,
)
from evalbot.clients.data import usage_of
from evalbot.clients.errors import BotError
from evalbot.messages import say
from evalbot.trace import Call
from evalbot.values import Json

_VERSION = "2026-10-21"
_VERSION_WITH_SAMPLING = "2023-06-01"
_SAMPLING = ("temperature", "top_p", "top_k")
_UNDERSTOOD = ("text", "tool_use", "thinking", "redacted_thinking", "compaction")
_ENDINGS: dict[str, Ending] = {
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "refusal": "refused",
    "pause_turn": "paused",
}


@dataclass
class Anthropic(Api):
    options: dict[str, Json]
    max_tokens: int
    cue: str | None = None

    def endpoint(self, base: str, key: str) -> tuple[str, dict[str, str]]:
        url = base.removesuffix("/messages").removesuffix("/v1") + "/v1/messages"
        samples = any(self.options.get(name) is not None for name in _SAMPLING)
        version = _VERSION_WITH_SAMPLING if samples else _VERSION
        return url, {"anthropic-version": version} | ({"x-api-key": key} if key else {})

    def body(self, prompt: Prompt) -> dict[str, Json]:
        system: list[Json] = [
            {"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}},
            {"type": "text", "text": prompt.context},
        ]
        tools = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
            for tool in prompt.tools
        ]
        shape = {"type": "json_schema", "schema": prompt.schema}
        body = {
            "max_tokens": self.max_tokens,
            "system": [block for block in system if block["text"]] or None,
            "messages": list(prompt.messages),
            "tools": tools or None,
            "output_config": prompt.schema and {"format": shape},
        }
        return merged(body, self.options)

    def read(self, answer: Json) -> Completion:
        blocks, reason = answer["content"], answer.get("stop_reason")
        if reason == "schema_enforcement_failed":
            raise BotError(say("model.wrong_shape"))
        calls = tuple(
            ToolCall(str(block["id"]), str(block["name"]), block["input"])
            for block in blocks
            if block["type"] == "tool_use"
        )
        return Completion(
            text="".join(block["text"] for block in blocks if block["type"] == "text"),
            ending=_ENDINGS.get(reason, "tools" if calls else "done"),
            calls=calls,
            usage=usage_of(answer.get("usage")),
            reasoning=paragraphs(*(each.get("thinking") for each in blocks)),
            unread=[block for block in blocks if block["type"] not in _UNDERSTOOD],
            # Untouched: thinking blocks are signed.
            echo=[{"role": "assistant", "content": blocks}] if blocks else [],
        )

    def results(self, calls: Iterable[tuple[ToolCall, Call]]) -> list[Message]:
        blocks = [
            {
                "type": "tool_result",
                "tool_use_id": call.id,
                "content": result_text(result),
                "is_error": result.error is not None,
            }
            for call, result in calls
        ]
        return [{"role": "user", "content": blocks}] if blocks else []
