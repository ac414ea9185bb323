"""One interface to OpenAI's and Anthropic's APIs, for the model targets and for the judge."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from evalbot.clients.data import MALFORMED, as_text, dump, load_or_keep, search, text_of, usage_of
from evalbot.clients.errors import BotCrashed, BotError, Retryable, TimedOut
from evalbot.clients.http import HttpClient, Response
from evalbot.clients.retry import RateLimiter
from evalbot.errors import CannotEvaluate
from evalbot.suite.target import ModelAccess
from evalbot.trace import Call, Usage
from evalbot.values import Json

Message = dict[str, Json]
Ending = Literal["done", "tools", "truncated", "refused", "paused"]
_NUMERIC_OPTION = re.compile(r"temperature|top_[pk]|min_p|seed|.*_penalty|max_.*tokens")
_SPENT = re.compile(r"insufficient_quota|billing_not_active|spend_limit_reached|credit balance")
_OPENAI_ENDINGS: dict[str, Ending] = {
    "length": "truncated",
    "model_length": "truncated",
    "content_filter": "refused",
}
# These reject `max_tokens` for some models. Others know no other name.
_OPENAI_OR_AZURE = re.compile(r"https://[^/]*\.(openai\.com|azure\.(com|us|cn))(/|$)")
_ANTHROPIC_VERSION = "2026-10-21"
_ANTHROPIC_MAX_TOKENS = 4096
_ANTHROPIC_ENDINGS: dict[str, Ending] = {
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "refusal": "refused",
    "pause_turn": "paused",
}


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: Json


@dataclass(frozen=True)
class Prompt:
    system: str
    """The same for every case, so that the vendor can cache it."""
    messages: Sequence[Message]
    """`{"role", "content"}`, or what `Model.follow_up` gave."""
    context: str = ""
    """More system text, for this case alone."""
    tools: Sequence[Tool] = ()
    schema: Json = None
    """A JSON Schema for the answer. Some servers ignore it, so validate what comes back."""


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    args: Json
    """An object, or the model's own text if that was not one."""


@dataclass(frozen=True)
class Completion:
    text: str
    ending: Ending
    calls: tuple[ToolCall, ...] = ()
    usage: Usage | None = None
    message: Json = None
    """As the API wants it back."""


class Model(ABC):
    """`complete` raises a `BotError` if one request fails, and `CannotEvaluate` if all would."""

    vendor_url: ClassVar[str]

    def __init__(
        self,
        access: ModelAccess,
        client: HttpClient,
        limiter: RateLimiter,
        timeout: float,
        environ: Mapping[str, str],
    ) -> None:
        vendor = access.type.upper()
        self._access = access
        self._client = client
        self._limiter = limiter
        self._timeout = timeout
        self._base = access.base_url or environ.get(access.base_url_variable) or self.vendor_url
        self._key = access.api_key or environ.get(f"{vendor}_API_KEY", "")
        if not (self._key or access.headers) and self._base.startswith(self.vendor_url):
            raise CannotEvaluate(f"The environment variable `{vendor}_API_KEY` is not set.")

    async def complete(self, prompt: Prompt) -> Completion:
        options = {key: _option(key, value) for key, value in self._access.options.items()}
        body = {"model": self._access.model} | self._body(prompt) | options
        content = dump({key: value for key, value in body.items() if value is not None})
        try:
            response = await self._limiter.send(lambda: self._post(content))
        except TimedOut:
            response = await self._limiter.send(lambda: self._post(content))
        if _is_filtered(response):
            return Completion(text="", ending="refused")
        try:
            return self._read(response.json())
        except MALFORMED:
            raise BotError(f"{response.origin} gave no model's answer: {response.quote}") from None

    @abstractmethod
    def follow_up(self, completion: Completion, results: Sequence[Call]) -> list[Message]:
        """The messages that carry a completion, and a result for each of its calls."""

    @abstractmethod
    def _endpoint(self, base: str) -> tuple[str, dict[str, str]]:
        """The URL and the headers."""

    @abstractmethod
    def _body(self, prompt: Prompt) -> dict[str, Json]: ...

    @abstractmethod
    def _read(self, answer: Json) -> Completion: ...

    async def _post(self, content: bytes) -> Response:
        base, mark, query = self._base.partition("?")  # Azure's `api-version`
        url, headers = self._endpoint(base.rstrip("/"))
        headers |= self._access.headers
        try:
            response = await self._client.send(
                "POST", url + mark + query, headers, content, self._timeout
            )
        except BotCrashed as error:  # a model acts on nothing, so asking again is safe
            raise Retryable(str(error)) from None
        if response.status == 200 or _is_filtered(response):
            return response
        raise _refusal(response)


class OpenAI(Model):
    """Its chat completions, and the servers that imitate them."""

    vendor_url = "https://api.openai.com/v1"

    def follow_up(self, completion: Completion, results: Sequence[Call]) -> list[Message]:
        answers = [
            {"role": "tool", "tool_call_id": call.id, "content": _result_text(result)}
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
        calls = tuple(map(_openai_call, range(len(sent)), sent))
        # Some servers say `stop` beside their calls.
        usual: Ending = "refused" if message.get("refusal") else "tools" if calls else "done"
        echo = {"role": "assistant", "content": text or (None if calls else "")}
        return Completion(
            text=text,
            ending=_OPENAI_ENDINGS.get(reason, usual),
            calls=calls,
            usage=usage_of(answer.get("usage")),
            message=echo | ({"tool_calls": list(map(_openai_echo, calls, sent))} if calls else {}),
        )


def _openai_call(number: int, sent: Json) -> ToolCall:
    function = sent["function"]
    args = load_or_keep(function.get("arguments") or {})
    return ToolCall(str(sent.get("id") or f"call_{number}"), str(function["name"]), args)


def _openai_echo(call: ToolCall, sent: Json) -> Json:
    """Servers reject their own invalid arguments, and some want their own extra keys back."""
    arguments = json.dumps(call.args if isinstance(call.args, dict) else {}, ensure_ascii=False)
    function = {"name": call.name, "arguments": arguments}
    extra = {key: value for key, value in sent.items() if key != "index"}
    return extra | {"id": call.id, "type": "function", "function": function}


class Anthropic(Model):
    vendor_url = "https://api.anthropic.com"

    def follow_up(self, completion: Completion, results: Sequence[Call]) -> list[Message]:
        blocks = [
            {
                "type": "tool_result",
                "tool_use_id": call.id,
                "content": _result_text(result),
                "is_error": result.error is not None,
            }
            for call, result in zip(completion.calls, results, strict=True)
        ]
        said = [completion.message] if completion.message["content"] else []
        return said + ([{"role": "user", "content": blocks}] if blocks else [])

    def _endpoint(self, base: str) -> tuple[str, dict[str, str]]:
        url = base.removesuffix("/messages").removesuffix("/v1") + "/v1/messages"
        key = {"x-api-key": self._key} if self._key else {}
        return url, {"anthropic-version": _ANTHROPIC_VERSION} | key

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
            "max_tokens": self._access.max_tokens or _ANTHROPIC_MAX_TOKENS,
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
            ending=_ANTHROPIC_ENDINGS.get(reason, "tools" if calls else "done"),
            calls=calls,
            usage=usage_of(answer.get("usage")),
            # Untouched: thinking blocks are signed.
            message={"role": "assistant", "content": blocks},
        )


def open_model(
    access: ModelAccess,
    client: HttpClient,
    limiter: RateLimiter,
    timeout: float,
    environ: Mapping[str, str],
) -> Model:
    """`access` has its variables expanded. Closing `client` closes the model."""
    vendor = OpenAI if access.type == "openai" else Anthropic
    return vendor(access, client, limiter, timeout, environ)


def _result_text(call: Call) -> str:
    return as_text({"error": call.error} if call.error else call.result)


def _option(key: str, value: Json) -> Json:
    """`0.70` and `${TEMPERATURE}` arrive as text."""
    is_number = isinstance(value, str) and re.fullmatch(r"-?\d*\.?\d+(e-?\d)?", value)
    if is_number and _NUMERIC_OPTION.fullmatch(key):
        return int(value) if value.isdigit() else float(value)
    return value


def _is_filtered(response: Response) -> bool:
    return response.status == 400 and search("error.code", _body(response)) == "content_filter"


def _body(response: Response) -> Json:
    return load_or_keep(response.quote)


def _refusal(response: Response) -> Exception:
    detail = as_text(search("error.message", _body(response)) or response.quote)
    if name := response.headers.get("x-request-id") or response.headers.get("request-id"):
        detail += f" (request {name})"
    if response.status == 402 or (response.status in (400, 429) and _SPENT.search(response.quote)):
        return CannotEvaluate(f"The quota at {response.origin} is spent: {detail}")
    error = response.error(detail)
    if response.status in (401, 404):
        return CannotEvaluate(str(error))
    told = response.headers.get("x-should-retry")
    passing = response.status in (408, 409, 429) or response.status >= 500
    if told == "true" or (passing and told != "false"):
        return error if isinstance(error, Retryable) else Retryable(str(error), response.wait)
    return BotError(str(error)) if isinstance(error, Retryable) else error
