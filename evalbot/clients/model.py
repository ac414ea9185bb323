"""One interface to a model's API, for the model targets and for the judge."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from evalbot.clients.data import MALFORMED, as_text, dump, load_or_keep, search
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


def open_model(
    access: ModelAccess,
    client: HttpClient,
    limiter: RateLimiter,
    timeout: float,
    environ: Mapping[str, str],
) -> Model:
    """`access` has its variables expanded. Closing `client` closes the model."""
    if access.type == "openai":
        from evalbot.clients.openai import OpenAI

        return OpenAI(access, client, limiter, timeout, environ)
    from evalbot.clients.anthropic import Anthropic

    return Anthropic(access, client, limiter, timeout, environ)


def result_text(call: Call) -> str:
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
