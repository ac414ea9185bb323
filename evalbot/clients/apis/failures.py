"""What a model's server means by an error: a block, spent quota, or a passing failure."""

import re
from dataclasses import replace

from evalbot.clients.data import as_text, load_or_keep, search
from evalbot.clients.errors import BotError, Retryable
from evalbot.clients.http import Response
from evalbot.errors import CannotEvaluate
from evalbot.messages import say
from evalbot.values import Json

_SPENT = re.compile(
    r"insufficient_quota|billing_not_active|spend_limit_reached|credit balance"
    r"|reached your specified (\w+ )?API usage limits"
)
_BLOCK_CODES = re.compile(r"content_filter|(cyber|bio)_policy|\w+_policy_violation")
# `invalid_prompt` has other causes too, and Anthropic's filter has no code.
_BLOCK_WORDS = re.compile(
    r"flagged as potentially violating|limited access to this content for safety"
    r"|blocked by content filtering|content management policy"
)
_STATUSES = {
    "rate_limit_exceeded": 429,
    "rate_limit_error": 429,
    "server_error": 500,
    "api_error": 500,
    "overloaded_error": 529,
}


class Blocked(Exception):
    """By the provider's safety filter. It would be at every run, so it is the bot's refusal."""


def checked(response: Response) -> Json:
    """The answer's JSON. An error is raised, with the server's own words as its note."""
    if response.status != 200:
        body = load_or_keep(response.quote)
        error = search("error", body[0] if body and isinstance(body, list) else body)
        raise _failure(response, error if isinstance(error, dict) else {})
    answer = response.json()
    if error := _error_inside(answer):
        error = error if isinstance(error, dict) else {"message": error}
        code, kind = str(error.get("code")), str(error.get("type"))
        named = _STATUSES.get(code) or _STATUSES.get(kind, 400)
        status = int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else named
        raise _failure(replace(response, status=status), error)
    return answer


def _error_inside(answer: Json) -> Json:
    """Once a model has started, a gateway can no longer change the status."""
    match answer:
        case {"error": error} if error:
            return error
        case {"choices": [{"error": error}, *_]} if error:
            return error
        case {"choices": [{"finish_reason": "error"}, *_]} | {"status": "failed"}:
            return {"code": 502, "message": say("model.stopped")}
    return None


def _failure(response: Response, told: dict[str, Json]) -> Exception:
    detail = as_text(told.get("message") or response.quote)
    if cause := search("raw", told.get("metadata")):  # what a gateway's provider said
        detail += f": {as_text(cause)}"
    failure = _meaning(response, told, detail)
    failure.add_note(detail)
    return failure


def _meaning(response: Response, told: dict[str, Json], detail: str) -> Exception:
    if response.status in (400, 403) and (
        _BLOCK_CODES.fullmatch(str(told.get("code")))
        or _BLOCK_WORDS.search(detail)
        or (told.get("code") == "invalid_prompt" and re.search("flagged|policy|safety", detail))
        or search("flagged_input", told.get("metadata")) is not None
    ):
        return Blocked()
    if name := response.headers.get("x-request-id") or response.headers.get("request-id"):
        detail = say("model.request", text=detail, name=name)
    if response.status == 402 or (response.status in (400, 429) and _SPENT.search(response.quote)):
        return CannotEvaluate(say("model.quota", server=response.origin, text=detail))
    error = response.error(detail)
    if response.status in (401, 404):
        return CannotEvaluate(str(error))
    retry = response.headers.get("x-should-retry")
    passing = response.status in (408, 409, 429) or response.status >= 500
    if retry == "true" or (passing and retry != "false"):
        return error if isinstance(error, Retryable) else Retryable(str(error), response.wait)
    return BotError(str(error)) if isinstance(error, Retryable) else error
