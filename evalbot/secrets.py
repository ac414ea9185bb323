"""What the bot must not get, and what results and logs must not show."""

import base64
import html
import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from urllib.parse import quote, quote_plus, unquote

from pydantic import BaseModel

from evalbot.jsondata import map_leaves
from evalbot.values import Json
from evalbot.variables import expand, variables_in

HIDDEN = "[secret]"

_GITHUB_TOKEN = re.compile(r"(GITHUB|GH)(_ENTERPRISE)?_TOKEN|(ACTIONS|INPUT)_.*TOKEN", re.I)
_RUNNER_ONLY = re.compile(r"(ACTIONS|INPUT)_.*|GITHUB_(OUTPUT|ENV|PATH|STEP_SUMMARY|STATE)", re.I)
_SECRET_NAME = re.compile(
    r"(?:key|token|secret|password|passwd|passphrase|credential|cookie|authorization)s?(?![a-z])"
    r"|(?<![a-z])(?:auth|pass|pat|dsn|jwt|bearer|sig|signature|webhook)(?![a-z])|_pwd",
    re.I,
)
# `TOKEN_URL` and `KEY_FILE` say where a secret is, and `MAX_TOKENS` is none.
_ABOUT_A_SECRET = re.compile(
    r"(?<!webhook)[_-](url|uri|file|path|dir|sock|host|name|user|type|mode|method|header|model)$"
    r"|(?<![a-z])(max|min|num|limit|budget)(?![a-z])|maxtokens",
    re.I,
)
_PLAIN_HEADER = re.compile(
    r"accept|content-|user-agent|origin|referer|.*(version|lang|model)", re.I
)
_STOCK_VALUES = {"password", "postgres", "changeme", "disabled", "required", "optional", "default"}
_URL_LOGIN = re.compile(r"://([^/\s:@]*:([^/\s@]+))@")
_URL_PARAMETER = re.compile(r"[?&]([\w-]+)=([^&\s]+)")


def bot_environment(environ: Mapping[str, str]) -> dict[str, str]:
    """Our environment, less GitHub's tokens under any name and the files that steer a job."""
    tokens = [value for name, value in environ.items() if _GITHUB_TOKEN.fullmatch(name)]
    copies = [form for token in tokens if len(token) >= 8 for form in (token, _git_login(token))]
    return {
        name: value
        for name, value in environ.items()
        if not (_GITHUB_TOKEN.fullmatch(name) or _RUNNER_ONLY.fullmatch(name))
        and not any(copy in value for copy in copies)
    }


class Scrubber:
    """Hides the secrets of an environment and of some unexpanded sections of the configuration."""

    def __init__(self, environ: Mapping[str, str], *sections: object) -> None:
        found = [secret for pair in environ.items() for secret in _in_variable(*pair)]
        for section in sections:
            plain = section.model_dump() if isinstance(section, BaseModel) else section
            found += _in_section(plain, (), environ)
        parts = {part for secret in found for part in _parts(secret) if _is_distinctive(part)}
        forms = {form for part in parts for form in _spellings(part)}
        self._secrets = sorted(forms, key=len, reverse=True)

    def __bool__(self) -> bool:
        return bool(self._secrets)

    def sparing(self, text: str) -> "Scrubber":
        """The same, less the secrets that this text gives away."""
        spared = Scrubber({})
        spared._secrets = [secret for secret in self._secrets if secret not in text]
        return spared

    def finds(self, text: str) -> bool:
        return any(secret in text for secret in self._secrets)

    def clean(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return text

    def clean_json(self, value: Json) -> Json:
        return map_leaves(
            value, lambda it: self.clean(it) if isinstance(it, str) else it, keys=True
        )


def names_a_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name)) and not _ABOUT_A_SECRET.search(name)


def _in_variable(name: str, value: str) -> Iterator[str]:
    is_file = value.startswith("/") and os.path.exists(value)  # noqa: PTH110 (it never raises)
    if (names_a_secret(name) and not is_file) or value.startswith(("sk-", "ghs_", "ghp_")):
        yield value
    yield from _in_url(value)


def _in_url(text: str) -> Iterator[str]:
    if "://" in text:
        found = [part for login in _URL_LOGIN.findall(text) for part in login]
        found += [value for name, value in _URL_PARAMETER.findall(text) if names_a_secret(name)]
        yield from (*found, *map(unquote, found))


def _in_section(value: object, keys: tuple[str, ...], environ: Mapping[str, str]) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            if key not in ("tools", "reply"):  # they describe the bot's data
                yield from _in_section(item, (*keys, str(key)), environ)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _in_section(item, keys, environ)
    elif isinstance(value, str) and keys and keys[-1] not in ("model", "prompt", "path", "expect"):
        is_header = "headers" in keys and not _PLAIN_HEADER.match(keys[-1])
        for name in variables_in(value):
            setting = environ.get(name, "")
            if _looks_random(setting) or (is_header and len(setting) >= 12):
                yield setting
        text = expand(value, environ, strict=False)
        yield from _in_url(text)
        if keys[-1] in ("url", "main_url"):  # a webhook's address is its key
            yield from filter(_looks_random, text.partition("?")[0].split("/")[3:])
        if "{{" not in text and (names_a_secret(keys[-1]) or (is_header and _looks_random(text))):
            yield text


def _looks_random(value: str) -> bool:
    """A long run of letters and digits, which no model's name or host's has."""
    runs = re.findall(r"[A-Za-z0-9]{16,}", value) if "://" not in value else []
    is_uuid = re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", value)
    return bool(is_uuid) or any(not run.isalpha() and not run.isdigit() for run in runs)


def _parts(secret: str) -> Iterator[str]:
    """A bot may echo a credential without its scheme, or one line of it."""
    secret = secret.strip()
    scheme, _, credential = secret.partition(" ")
    if scheme.lower() in ("bearer", "basic", "token", "apikey", "api-key", "key"):
        secret = credential.strip()
    yield secret
    if scheme.lower() == "basic":
        with suppress(ValueError):
            yield base64.b64decode(secret).decode().partition(":")[2]
    yield from re.findall(r"(?:^|; )[\w.-]+=([^;\s]{12,})", secret)  # cookies
    yield from (line for line in secret.split() if _looks_random(line))


def _is_distinctive(value: str) -> bool:
    """Hiding `test`, `8080` or `true` would rewrite honest replies, and change their grades."""
    mixed = re.search(r"\d", value) and re.search(r"[A-Za-z]", value)
    return len(value) >= (6 if mixed else 8) and value.lower() not in _STOCK_VALUES


def _spellings(secret: str) -> set[str]:
    raw = secret.encode(errors="replace")
    # Inside a longer Base64 text, such as a Basic login, it may start at any of three offsets.
    inner = [raw[skip:][: (len(raw) - skip) // 3 * 3] for skip in range(3)]
    encoders = (base64.b64encode, base64.urlsafe_b64encode)
    encoded = (encode(part).decode().rstrip("=") for part in (raw, *inner) for encode in encoders)
    return {
        secret,
        json.dumps(secret)[1:-1],
        json.dumps(secret, ensure_ascii=False)[1:-1],
        secret.replace("/", "\\/"),
        html.escape(secret),
        quote(raw),
        quote(raw, safe=""),
        quote_plus(raw),
        *(text for text in encoded if len(text) >= 8),
    }


def _git_login(token: str) -> str:
    return base64.b64encode(f"x-access-token:{token}".encode(errors="replace")).decode()
