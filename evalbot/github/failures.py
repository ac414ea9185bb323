"""GitHub's failures: one exception for them all, and patience with those that pass."""

import time
from collections.abc import Callable, Mapping
from functools import wraps
from typing import ParamSpec, TypeVar

import httpx
from github import GithubException

from evalbot.errors import CannotEvaluate

P = ParamSpec("P")
T = TypeVar("T")

PAUSES = (0.5, 2.0, 5.0)
LONGEST_WAIT = 90


class GitHubError(CannotEvaluate):
    def __init__(self, message: str, code: int | None = None, wait: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.wait = wait
        """How long GitHub asked us to stay away."""

    @property
    def passing(self) -> bool:
        """Whether the same request may succeed in a moment."""
        if self.wait is not None:
            return self.wait <= LONGEST_WAIT
        return self.code is None or self.code >= 500

    def advice(self, permission: str) -> str:
        """What happened and, if the token was refused, what it lacks."""
        if self.code in (403, 404) and self.wait is None:
            return f"{self} The workflow needs the permission `{permission}`."
        return str(self)


def refusal(code: int, headers: Mapping[str, str], message: str) -> GitHubError:
    """The error for one HTTP answer. `headers` must know its names in lower case."""
    wait: float | None = None
    if headers.get("retry-after", "").isdecimal():
        wait = int(headers["retry-after"])
    elif code in (403, 429) and headers.get("x-ratelimit-remaining") == "0":
        wait = max(int(headers.get("x-ratelimit-reset", 0)) - time.time(), 0) + 1
    elif code == 429 or (code == 403 and "rate limit" in message.lower()):
        wait = 60
    detail = f": {message[:200].rstrip('.')}" if message else ""
    return GitHubError(f"GitHub answered {code}{detail}.", code, wait)


def check(response: httpx.Response) -> None:
    """Unlike `raise_for_status`, never quotes the address, which may be signed."""
    if response.is_success:
        return
    response.read()
    try:
        body = response.json()
    except ValueError:
        body = None
    raise refusal(response.status_code, response.headers, _message(body))


def patient(request: Callable[P, T]) -> Callable[P, T]:
    """Try again through outages and short rate limits. `request` must be safe to repeat."""

    @wraps(request)
    def insist(*args: P.args, **kwargs: P.kwargs) -> T:
        for pause in PAUSES:
            try:
                return _translated(lambda: request(*args, **kwargs))
            except GitHubError as error:
                if not error.passing:
                    raise
                time.sleep(pause if error.wait is None else error.wait)
        return _translated(lambda: request(*args, **kwargs))

    return insist


def _translated(request: Callable[[], T]) -> T:
    try:
        return request()
    except GithubException as error:
        raise refusal(error.status, error.headers or {}, _message(error.data)) from None
    except (OSError, httpx.HTTPError) as error:  # PyGithub's connection errors are OSErrors
        raise GitHubError(f"GitHub could not be reached ({type(error).__name__}).") from None
    except ValueError:
        raise GitHubError("GitHub's answer could not be read.") from None


def _message(body: object) -> str:
    return str(body.get("message") or body.get("msg") or "") if isinstance(body, dict) else ""
