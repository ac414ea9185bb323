"""Anthropic's messages."""

from collections.abc import Sequence

from evalbot.clients.data import usage_of
from evalbot.clients.errors import BotError
from evalbot.clients.model import Completion, Ending, Message, Model, Prompt, ToolCall, result_text
from evalbot.trace import Call
from evalbot.values import Json

_VERSION = "2026-10-21"
_MAX_TOKENS = 4096
_ENDINGS: dict[str, Ending] = {
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "refusal": "refused",
    "pause_turn": "paused",
}


class Anthropic(Model):
    vendor_url = "https://api.anthropic.com"

    def follow_up(self, completion: Completion, results: Sequence[Call]) -> list[Message]:
        blocks = [
            {
                "type": "tool_result",
                "tool_use_id": call.id,
                "content": result_text(result),
                "is_error": result.error is not None,
            }
            for call, result in zip(completion.calls, results, strict=True)
        ]
        said = [completion.message] if completion.message["content"] else []
        return said + ([{"role": "user", "content": blocks}] if blocks else [])

    def _endpoint(self, base: str) -> tuple[str, dict[str, str]]:
        url = base.removesuffix("/messages").removesuffix("/v1") + "/v1/messages"
        return url, {"anthropic-version": _VERSION} | (
            {"x-api-key": self._key} if self._key else {}
        )

    def _body(self, prompt: Prompt) -> dict[str, Json]:
        system: list[Json] = [
            {"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}},
            {"type": "text", "text": prompt.context},
        ]
        tools = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
            for tool in prompt.tools
        ]
        shape = {"type": "json_schema", "schema": prompt.schema}
        return {
            "max_tokens": self._access.max_tokens or _MAX_TOKENS,
            "system": [block for block in system if block["text"]] or None,
            "messages": list(prompt.messages),
            "tools": tools or None,
            "output_config": prompt.schema and {"format": shape},
        }

    def _read(self, answer: Json) -> Completion:
        blocks, reason = answer["content"], answer.get("stop_reason")
        if reason == "schema_enforcement_failed":
            raise BotError("The model could not answer in the required shape.")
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
            # Untouched: thinking blocks are signed.
            message={"role": "assistant", "content": blocks},
        )
