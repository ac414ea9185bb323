"""What the bot must not get, and what results and logs must not show."""

import base64
import html
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import cache
from typing import Self
from urllib.parse import quote, quote_plus, unquote

from pydantic import BaseModel

from evalbot.jsondata import leaves, map_leaves, parse_json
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
    r"|(?<![a-z])(max|min|num|limit|budget)(?![a-z])|maxtokens"
    r"|(?:partition|routing|sort|foreign)[_-]?key$",
    re.I,
)
_PLAIN_HEADER = re.compile(
    r"accept|content-|user-agent|origin|referer|.*(version|lang|model)", re.I
)
_STOCK_VALUES = {"password", "postgres", "changeme", "disabled", "required", "optional", "default"}
_URL_LOGIN = re.compile(r"://([^/\s:@]*:([^/\s]+))@")
_URL_PARAMETER = re.compile(r"[?&]([\w-]+)=([^&\s]+)")
_SETTING = re.compile(
    r"""(?<![^;\s])([\w.-]+) *= *(?:"([^"]*)"|'([^']*)'|\{([^}]*)\}|((?:(?!\s[\w.-]+=)[^;\n])*))"""
)
# A maker's prefix, and what follows it. Each starts with plain text, which is quick to look for.
_KEY_SHAPES = {
    prefix: rest
    for prefixes, rest in {
        "sk-": r"(?=[\w-]{0,200}?(?:[A-Za-z0-9]{20}|[a-z0-9][A-Z]))[\w-]{20,}",
        "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_": r"\w{30,}",
        "AKIA ASIA": r"[A-Z0-9]{16}\b",
        "AIza GOCSPX- ya29.": r"[\w-]{24,}",
        "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-": r"\d[\w-]{9,}",
        "hooks.slack.com/services/": r"[\w/]{24,}",
        "sk_live_ sk_test_ rk_live_ rk_test_ whsec_": r"[A-Za-z0-9]{16,}",
        "eyJ": r"[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*",
        # With no end line, the key was cut short: whatever looks like its body goes.
        "-----BEGIN": r" [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----"
        r"(?:(?:[^-]|-(?!----)){0,20000}+-----END [A-Z ]+-----|(?:(?:\s|\\+[nr])*[\w+/=]{16,})+)",
    }.items()
    for prefix in prefixes.split()
}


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
    """Hides well-known keys, and the secrets of an environment and of some unexpanded sections."""

    def __init__(self, environ: Mapping[str, str], *sections: object) -> None:
        found = [secret for pair in environ.items() for secret in _in_variable(*pair)]
        for section in sections:
            plain = section.model_dump() if isinstance(section, BaseModel) else section
            found += _in_section(plain, (), environ)
        parts = {part for secret in found for part in _parts(secret) if _is_distinctive(part)}
        self._secrets = {form: part for part in sorted(parts) for form in _spellings(part)}
        """Each spelling, and the secret that it spells."""
        self._spared: Callable[[str], bool] = lambda secret: False

    def sparing(self, is_known: Callable[[str], bool]) -> Self:
        """The same, less what is no secret. It is asked only about what a text holds."""
        other = copy(self)
        other._spared = lambda secret: self._spared(secret) or is_known(secret)
        return other

    def finds(self, text: str) -> bool:
        return self.clean(text) != text

    def clean(self, text: str, stand_in: Callable[[str], str] = lambda secret: HIDDEN) -> str:
        spans = [
            key.span()
            for prefix in _KEY_SHAPES
            if prefix in text
            for key in _shape(prefix).finditer(text)
            if not self._spared(key[0])
        ]
        for form, secret in self._secrets.items():
            if form in text and not self._spared(secret):
                spans += (each.span() for each in re.finditer(re.escape(form), text))
        # All are found before any is hidden: with a part gone, a key would not be recognised.
        pieces: list[str] = []
        done = 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= done:
                pieces += text[done:start], stand_in(text[start:end])
            done = max(done, end)
        return "".join(pieces) + text[done:]

    def clean_json(self, value: Json, *, keys: bool = True) -> Json:
        return map_leaves(
            value, lambda it: self.clean(it) if isinstance(it, str) else it, keys=keys
        )


def is_words(value: str) -> bool:
    """Whether an honest text or a name could hold it by chance: `customer`, `get_order_v2`."""
    words = re.split(r"[ _.'-]|(?<=[a-z]{2})(?=[A-Z][a-z]{2})", value)
    return all(
        len(word) <= 18 and (word.isdigit() or (word.isalpha() and _is_one_case(word[1:])))
        for word in words
        if not re.fullmatch(r"\w{0,2}", word)
    )


def _is_one_case(letters: str) -> bool:
    return letters.islower() or letters.isupper()


def same_shape(secret: str) -> str:
    """A stand-in that a pattern such as `sk-\\w{20}` still matches."""
    public = "|".join(map(re.escape, _KEY_SHAPES))
    return re.sub(
        rf"(^(?:{public})(?:proj-|ant-)?|(?<=\.)eyJ| [A-Z ]*PRIVATE KEY-----|-----END)|[^\W_]",
        lambda it: it[1] or ("0" if it[0].isdigit() else "A" if it[0].isupper() else "a"),
        secret,
    )


@cache
def _shape(prefix: str) -> re.Pattern[str]:
    """A key starts a word, or follows an escape such as `\\n`, `%20` or a colour."""
    start = re.escape(prefix)
    alone = rf"(?<![A-Za-z0-9]{start})|(?<=(?:\\[nrt]|\dm){start})|(?<=%[0-9A-F]{{2}}{start})"
    return re.compile(f"{start}(?:{alone}){_KEY_SHAPES[prefix]}", re.ASCII)


def names_a_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name)) and not _ABOUT_A_SECRET.search(name)


def _in_variable(name: str, value: str) -> Iterator[str]:
    is_file = value.startswith("/") and os.path.exists(value)  # noqa: PTH110 (it never raises)
    if (names_a_secret(name) and not is_file) or value.startswith(("sk-", "ghs_", "ghp_")):
        yield value
    yield from _in_url(value)
    yield from _in_settings(value)
    for key, item in leaves(parse_json(value.strip()) or {}):
        if isinstance(item, str):
            yield from _in_variable(key, item)
            if names_a_secret(name) and _looks_random(item):
                yield item


def _in_settings(text: str) -> Iterator[str]:
    """`Server=db;Password=...`, or the same with spaces between the settings."""
    for setting in _SETTING.finditer(text):
        name, *quoted, bare = setting.groups("")
        if names_a_secret(name) or name.lower() == "pwd":
            value = "".join(quoted) or bare
            if not value.startswith("/") or not os.path.exists(value):  # noqa: PTH110
                yield value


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
    """Hiding `test`, `8080` or `true` would rewrite honest replies."""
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
