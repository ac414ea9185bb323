"""OpenAI's Responses. Nothing is stored there, so each request carries the whole conversation."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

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
from evalbot.clients.apis.chat import LIMITS, login
from evalbot.clients.data import load_or_keep, usage_of
from evalbot.clients.errors import BotError
from evalbot.messages import say
from evalbot.trace import Call
from evalbot.values import Json

_MOVED = {
    "reasoning_effort": ("reasoning", "effort"),
    "verbosity": ("text", "verbosity"),
    "response_format": ("text", "format"),
}
_NO_EQUIVALENT = {
    "audio", "frequency_penalty", "function_call", "functions", "logit_bias", "logprobs",
    "modalities", "n", "prediction", "presence_penalty", "seed", "stop", "web_search_options",
}  # fmt: skip
CHAT_OPTIONS = {*_MOVED, *LIMITS, *_NO_EQUIVALENT}
_UNDERSTOOD = ("message", "output_text", "refusal", "function_call", "reasoning", "compaction")


@dataclass
class Responses(Api):
    options: dict[str, Json]
    max_tokens: int | None
    cue: str | None = None

    def endpoint(self, base: str, key: str) -> tuple[str, dict[str, str]]:
        root, azure, _ = base.partition("/openai/deployments/")
        root = root.removesuffix("/chat/completions").removesuffix("/responses")
        return root + ("/openai/responses" if azure else "/responses"), login(base, key)

    def body(self, prompt: Prompt) -> dict[str, Json]:
        # Left to itself, this API is strict, which makes optional parameters required.
        function = {"type": "function", "strict": False}
        tools = [
            function
            | {"name": tool.name, "description": tool.description, "parameters": tool.schema}
            for tool in prompt.tools
        ]
        shape = {"type": "json_schema", "name": "answer", "strict": True, "schema": prompt.schema}
        system = "\n\n".join(filter(None, (prompt.system, prompt.context)))
        body = {
            # Not `instructions`: JSON mode looks for the word "JSON" in `input` alone.
            "input": [{"role": "system", "content": system}] * bool(system) + [*prompt.messages],
            "max_output_tokens": self.max_tokens,
            "tools": tools or None,
            "text": prompt.schema and {"format": shape},
            "store": False,
        }
        return merged(body, self._translated)

    def read(self, answer: Json) -> Completion:
        items, status = answer["output"], answer.get("status") or "completed"
        if status not in ("completed", "incomplete"):
            raise BotError(say("model.incomplete", status=status))
        said = [item["content"] for item in items if item["type"] == "message"]
        parts = [part for content in said for part in content]
        calls = tuple(
            ToolCall(str(item["call_id"]), str(item["name"]), load_or_keep(item["arguments"] or {}))
            for item in items
            if item["type"] == "function_call"
        )
        why = (answer.get("incomplete_details") or {}).get("reason")
        refused = why == "content_filter" or any(part["type"] == "refusal" for part in parts)
        ending: Ending = "truncated" if status == "incomplete" else "tools" if calls else "done"
        thoughts = [
            part["text"]
            for item in items
            if item["type"] == "reasoning"
            for part in item.get("content") or item.get("summary") or ()
        ]
        return Completion(
            text="\n\n".join("".join(map(_text, content)) for content in said),
            ending="refused" if refused else ending,
            calls=calls,
            usage=usage_of(answer.get("usage")),
            reasoning=paragraphs(*thoughts),
            unread=[each for each in (*items, *parts) if each["type"] not in _UNDERSTOOD],
            echo=items,
        )

    def results(self, calls: Iterable[tuple[ToolCall, Call]]) -> list[Message]:
        return [
            {"type": "function_call_output", "call_id": call.id, "output": result_text(result)}
            for call, result in calls
        ]

    @cached_property
    def _translated(self) -> dict[str, Json]:
        """`options`, which may have been written for Chat Completions."""
        options: dict[str, Json] = {}
        for key, value in self.options.items():
            if key in _MOVED:
                section, name = _MOVED[key]
                moved = None if value is None else {name: _flat(value)}
                options = merged(options, {section: moved or options.get(section)})
            elif key in LIMITS:
                options |= {"max_output_tokens": value} if value else {}
            elif key in _NO_EQUIVALENT:
                logging.getLogger(__name__).warning(say("model.option_not_sent", option=key))
            else:
                options = merged(options, {key: _flat(value)})
        return options


def _flat(value: Json) -> Json:
    """Chat Completions nest a tool's or a format's details under its type."""
    if isinstance(value, list):
        return list(map(_flat, value))
    match value:
        case {"type": "function" | "json_schema" as kind} if isinstance(value.get(kind), dict):
            return {"type": kind} | value[kind]
    return value


def _text(part: Json) -> Json:
    return {"output_text": part.get("text"), "refusal": part.get("refusal")}.get(part["type"], "")
