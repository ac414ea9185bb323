"""OpenAI's chat completions, and the servers that imitate them."""

import json
import re
from collections.abc import Sequence

from evalbot.clients.data import load_or_keep, text_of, usage_of
from evalbot.clients.errors import BotError
from evalbot.clients.model import Completion, Ending, Message, Model, Prompt, ToolCall, result_text
from evalbot.trace import Call
from evalbot.values import Json

_ENDINGS: dict[str, Ending] = {
    "length": "truncated",
    "model_length": "truncated",
    "content_filter": "refused",
}
# These reject `max_tokens` for some models. Others know no other name.
_OPENAI_OR_AZURE = re.compile(r"https://[^/]*\.(openai\.com|azure\.(com|us|cn))(/|$)")


class OpenAI(Model):
    vendor_url = "https://api.openai.com/v1"

    def follow_up(self, completion: Completion, results: Sequence[Call]) -> list[Message]:
        answers = [
            {"role": "tool", "tool_call_id": call.id, "content": result_text(result)}
            for call, result in zip(completion.calls, results, strict=True)
        ]
        return [completion.message, *answers]

    def _endpoint(self, base: str) -> tuple[str, dict[str, str]]:
        url = base.removesuffix("/chat/completions") + "/chat/completions"
        if "/openai/deployments/" in base:
            return url, {"api-key": self._key} if self._key else {}
        return url, {"authorization": f"Bearer {self._key}"} if self._key else {}

    def _body(self, prompt: Prompt) -> dict[str, Json]:
        system = "\n\n".join(filter(None, (prompt.system, prompt.context)))
        limit = "max_completion_tokens" if _OPENAI_OR_AZURE.match(self._base) else "max_tokens"
        functions = [
            {"name": tool.name, "description": tool.description, "parameters": tool.schema}
            for tool in prompt.tools
        ]
        shape = {"name": "answer", "strict": True, "schema": prompt.schema}
        return {
            "messages": [{"role": "system", "content": system}] * bool(system) + [*prompt.messages],
            limit: self._access.max_tokens,
            "tools": [{"type": "function", "function": each} for each in functions] or None,
            "response_format": prompt.schema and {"type": "json_schema", "json_schema": shape},
        }

    def _read(self, answer: Json) -> Completion:
        choice = answer["choices"][0]
        message, reason = choice["message"], choice.get("finish_reason")
        if reason == "error":
            raise BotError("The model stopped on an error.")
        text = text_of(message.get("content") or message.get("refusal"))
        sent = message.get("tool_calls") or []
        calls = tuple(map(_call, range(len(sent)), sent))
        # Some servers say `stop` beside their calls.
        usual: Ending = "refused" if message.get("refusal") else "tools" if calls else "done"
        echo = {"role": "assistant", "content": text or (None if calls else "")}
        return Completion(
            text=text,
            ending=_ENDINGS.get(reason, usual),
            calls=calls,
            usage=usage_of(answer.get("usage")),
            message=echo | ({"tool_calls": list(map(_echo, calls, sent))} if calls else {}),
        )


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
