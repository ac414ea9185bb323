"""One interface to OpenAI's and Anthropic's APIs, for the model targets and for the judge."""

import re
from collections.abc import Mapping, Sequence

from evalbot.clients.apis.anthropic import Anthropic
from evalbot.clients.apis.base import Api, Completion, Message, Prompt
from evalbot.clients.apis.chat import LIMITS, Chat
from evalbot.clients.apis.failures import Blocked, checked
from evalbot.clients.apis.responses import CHAT_OPTIONS, Responses
from evalbot.clients.data import MALFORMED, dump
from evalbot.clients.errors import BotCrashed, BotError, Retryable, TimedOut
from evalbot.clients.http import HttpClient
from evalbot.clients.retry import RateLimiter
from evalbot.errors import CannotEvaluate
from evalbot.messages import say
from evalbot.suite.target import ModelAccess
from evalbot.trace import Call
from evalbot.values import Json

_VENDOR_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_NUMERIC_OPTION = re.compile(r"temperature|top_[pk]|min_p|seed|.*_penalty|max_.*tokens")
_OPENAI = re.compile(r"https://(\w+\.)?api\.openai\.com(/v1)?")
# These reject `max_tokens` for some models. Most others know no other name.
_OPENAI_OR_AZURE = re.compile(r"https://[^/]*\.(openai\.com|azure\.(com|us|cn))(/|$)")
_UNKNOWN_LIMIT = (
    r"\A(?=.*max_(completion_)?tokens).*(unsupported|not supported|extra|unknown|unrecog)"
)


class Model:
    """`complete` raises a `BotError` if one request fails, and `CannotEvaluate` if all would."""

    def __init__(
        self,
        access: ModelAccess,
        client: HttpClient,
        limiter: RateLimiter,
        timeout: float,
        environ: Mapping[str, str],
    ) -> None:
        """`access` has its variables expanded. Closing `client` closes the model."""
        vendor, vendor_url = access.type.upper(), _VENDOR_URLS[access.type]
        self._access = access
        self._client = client
        self._limiter = limiter
        self._timeout = timeout
        url = access.base_url or environ.get(access.base_url_variable) or vendor_url
        base, mark, query = url.partition("?")  # Azure's `api-version`
        self._base, self._query = base.rstrip("/"), mark + query
        self._key = access.api_key or environ.get(f"{vendor}_API_KEY", "")
        if not (self._key or access.headers) and url.startswith(vendor_url):
            raise CannotEvaluate(say("model.no_key", vendor=vendor))
        self._apis = _ways_to_ask(access, self._base)

    async def complete(self, prompt: Prompt) -> Completion:
        api, *others = self._apis
        earlier = ""
        while True:
            try:
                completion = await self._ask(api, prompt)
            except Blocked:
                return Completion(text="", ending="refused")
            except (BotError, CannotEvaluate) as error:
                said = "".join(getattr(error, "__notes__", ()))
                cued = [it for it in others if it.cue and re.search(it.cue, said, re.I | re.S)]
                if not cued:
                    error.args = (f"{error}{earlier}",)
                    raise
                others.remove(api := cued[0])
                earlier = " " + say("model.asked_before", why=error)
            else:
                self._apis = [api]  # conversations are now in its format
                return completion

    def follow_up(self, completion: Completion, results: Sequence[Call]) -> list[Message]:
        """The messages that carry a completion, and a result for each of its calls."""
        answered = zip(completion.calls, results, strict=True)
        return [*completion.echo, *self._apis[0].results(answered)]

    async def _ask(self, api: Api, prompt: Prompt) -> Completion:
        url, headers = api.endpoint(self._base, self._key)
        headers |= self._access.headers
        body = {"model": self._access.model} | api.body(prompt)
        content = dump({key: value for key, value in body.items() if value is not None})

        async def attempt() -> Completion:
            try:
                response = await self._client.send(
                    "POST", url + self._query, headers, content, self._timeout
                )
            except BotCrashed as error:  # a model acts on nothing, so asking again is safe
                raise Retryable(str(error)) from None
            try:
                return api.read(checked(response))
            except MALFORMED:
                raise BotError(
                    say("model.no_answer", server=response.origin, text=response.quote)
                ) from None

        try:
            return await self._limiter.send(attempt)
        except TimedOut:
            return await self._limiter.send(attempt)


def _ways_to_ask(access: ModelAccess, base: str) -> list[Api]:
    """The likeliest first. Only the server knows what it takes, and it says so when it refuses."""
    options = {key: _option(key, value) for key, value in access.options.items()}
    tokens = access.max_tokens
    if access.type == "anthropic":
        if tokens:
            return [Anthropic(options, tokens)]
        # Thinking needs room, which a small model does not have.
        return [Anthropic(options, 16_384), Anthropic(options, 4096, cue="max_.*tokens|context")]
    usual, other = reversed(LIMITS) if _OPENAI_OR_AZURE.match(base) else LIMITS
    chat: list[Api] = [Chat(options, tokens, usual, cue="responses|max_output_tokens")]
    if tokens:
        chat.append(Chat(options, tokens, other, cue=_UNKNOWN_LIMIT))
    responses: list[Api] = [Responses(options, tokens, cue="/responses|responses api")]
    if access.api == "chat":
        return chat
    if access.api == "responses" or base.endswith("/responses"):
        return responses
    if _OPENAI.fullmatch(base) and CHAT_OPTIONS.isdisjoint(options):
        return responses + chat
    return chat + responses


def _option(key: str, value: Json) -> Json:
    """`0.70` and `${TEMPERATURE}` arrive as text."""
    is_number = isinstance(value, str) and re.fullmatch(r"-?\d*\.?\d+(e-?\d)?", value)
    if is_number and _NUMERIC_OPTION.fullmatch(key):
        return int(value) if value.isdigit() else float(value)
    return value
