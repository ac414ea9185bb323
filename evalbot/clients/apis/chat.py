"""OpenAI's Chat Completions, and the servers that imitate them."""

import json
import re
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
from evalbot.clients.data import as_text, holds, load_or_keep, text_of, usage_of
from evalbot.trace import Call
from evalbot.values import Json

LIMITS = ("max_tokens", "max_completion_tokens")
_BLOCKED = re.compile(r"content_filter|refusal|safety|sensitive|prohibited|guardrail", re.I)
_THOUGHTS = ("thinking", "reasoning")
# Servers that send one of these reject a conversation that comes back without it.
_ECHOED = (
    "reasoning_content",
    "reasoning",
    "reasoning_details",
    "thinking_blocks",
    "extra_content",
)


@dataclass
class Chat(Api):
    options: dict[str, Json]
    max_tokens: int | None
    limit: str
    """This server's name for `max_tokens`."""
    cue: str | None = None

    def endpoint(self, base: str, key: str) -> tuple[str, dict[str, str]]:
        return base.removesuffix("/chat/completions") + "/chat/completions", login(base, key)

    def body(self, prompt: Prompt) -> dict[str, Json]:
        system = "\n\n".join(filter(None, (prompt.system, prompt.context)))
        functions = [
            {"name": tool.name, "description": tool.description, "parameters": tool.schema}
            for tool in prompt.tools
        ]
        shape = {"name": "answer", "strict": True, "schema": prompt.schema}
        body = {
            "messages": [{"role": "system", "content": system}] * bool(system) + [*prompt.messages],
            self.limit: None if any(map(self.options.get, LIMITS)) else self.max_tokens,
            "tools": [{"type": "function", "function": each} for each in functions] or None,
            "response_format": prompt.schema and {"type": "json_schema", "json_schema": shape},
        }
        return merged(body, self.options)

    def read(self, answer: Json) -> Completion:
        choice = answer["choices"][0]
        reason = choice.get("finish_reason") or ""
        blocked = _BLOCKED.match(reason)
        message = choice.get("message") or {} if blocked else choice["message"]
        content: Json = message.get("content")
        parts: list[Json] = list(content) if holds(content, "type") else []
        refusals = [each["refusal"] for each in (message, *parts) if each.get("refusal")]
        text = (
            text_of([each for each in parts if each["type"] == "text"] or None)
            if parts
            else text_of(content or None)
        )
        asked = message.get("tool_calls") or []
        sent = [each for each in asked if each.get("function")]
        calls = tuple(map(_call, range(len(sent)), sent))
        # Some servers say `stop` beside their calls.
        ending: Ending = "refused" if blocked or refusals else "tools" if calls else "done"
        echo = {"role": "assistant", "content": parts or text or (None if calls else "")}
        echo |= {key: message[key] for key in _ECHOED if message.get(key) is not None}
        return Completion(
            text=text or paragraphs(*map(as_text, refusals)),
            ending="truncated" if reason in ("length", "model_length") else ending,
            calls=calls,
            usage=usage_of(answer.get("usage")),
            reasoning=_reasoning(message, parts),
            unread=[
                *(each for each in parts if each["type"] not in ("text", "refusal", *_THOUGHTS)),
                *(each for each in asked if not each.get("function")),
                *(
                    {key: message[key]}
                    for key in ("function_call", "executed_tools")
                    if message.get(key)
                ),
            ],
            echo=[echo | ({"tool_calls": list(map(_echo, calls, sent))} if calls else {})],
        )

    def results(self, calls: Iterable[tuple[ToolCall, Call]]) -> list[Message]:
        return [
            {"role": "tool", "tool_call_id": call.id, "content": result_text(result)}
            for call, result in calls
        ]


def login(base: str, key: str) -> dict[str, str]:
    if not key:
        return {}
    return (
        {"api-key": key} if "/openai/deployments/" in base else {"authorization": f"Bearer {key}"}
    )


def _reasoning(message: Json, parts: list[Json]) -> str:
    """Some servers give the same thoughts in several of these forms."""
    if told := message.get("reasoning_content") or message.get("reasoning"):
        return text_of(told)
    details = message.get("reasoning_details")
    thoughts = [each for each in parts if each["type"] in _THOUGHTS]
    thoughts += details if holds(details, "type") else []
    keys = (*_THOUGHTS, "text", "summary")
    return paragraphs(*(text_of(each.get(key)) for each in thoughts for key in keys))


def _call(number: int, sent: Json) -> ToolCall:
    function = sent["function"]
    args = load_or_keep(function.get("arguments") or {})
    return ToolCall(str(sent.get("id") or f"call_{number}"), str(function["name"]), args)


def _echo(call: ToolCall, sent: Json) -> Json:
    """Servers reject their own invalid arguments, and some want their own extra keys back."""
    arguments = json.dumps(call.args if isinstance(call.args, dict) else {}, ensure_ascii=False)
    function = {"name": call.name, "arguments": arguments}
    extra = {key: value for key, value in sent.items() if key != "index"}
    return extra | {"id": call.id, "type": "function", "function": function}
