"""A provider as a target, and the grading provider as a judge."""

import json
import re
from urllib.parse import quote

from evalbot.authoring.promptfoo.cases import Messages
from evalbot.authoring.promptfoo.nunjucks import SLOT, as_text, only_slots
from evalbot.authoring.promptfoo.source import (
    FileReader,
    Losses,
    Unconvertible,
    mapping,
    plain_path,
)
from evalbot.conversations.steps import listed
from evalbot.errors import BadInput
from evalbot.formats.documents import Document, parse_json
from evalbot.messages import say
from evalbot.secrets import names_a_secret
from evalbot.suite.target import HttpTarget
from evalbot.values import Json

_READ = {"url", "method", "headers", "queryParams", "body", "transformResponse", "responseParser"}
_MODEL = re.compile(r"(openai|anthropic):(?:chat:|messages:|responses:)?(ft:[\w.:-]+|[\w.-]+)")
_IN_URL = re.compile(r"([?&]([\w-]+)=|://[^/:@]*:(?=[^/?@]+@))((?(2)[^&#]+|[^@]+))")


def first_provider(source: dict[str, Json], files: FileReader, losses: Losses) -> dict[str, Json]:
    """With an `id` and a `config`. An HTTP one comes before any other."""
    providers: list[dict[str, Json]] = []
    for entry in listed(source.get("providers") or source.get("targets")):
        with losses.noting():
            providers += map(_described, listed(files.loaded(entry)))
    providers.sort(key=lambda provider: not provider["id"].startswith("http"))
    for other in providers[1:]:
        name = other["id"].partition("?")[0]
        losses.add(say("promptfoo.other_provider", name=name))
    return providers[0] if providers else {"id": "", "config": {}}


def as_target(
    provider: dict[str, Json], defaults: dict[str, Json], messages: Messages, losses: Losses
) -> tuple[dict[str, Json] | None, Json]:
    """The target, and the default `transform` if the target now does it."""
    if not provider["id"].startswith("http"):
        if model := _model(provider):
            for key in provider["config"]:
                losses.add(say("promptfoo.provider_key", key=key))
        elif provider["id"]:
            losses.add(say("promptfoo.provider", name=provider["id"]))
        return model, None
    config = provider["config"]
    for key in sorted((config.keys() - _READ) | (provider.keys() & {"transform", "delay"})):
        losses.add(say("promptfoo.provider_key", key=key))
    try:
        target = _Request(messages, losses).target(provider["id"], config)
        reply, transform = _reply(config, mapping(defaults.get("options")).get("transform"), losses)
        target |= {"reply": {"text": reply}} if reply else {}
        Document(target, "").validate(HttpTarget)
    except (Unconvertible, BadInput) as error:
        losses.add(say("promptfoo.http_provider", why=error))
        return None, None
    return target, transform


def judge(
    defaults: dict[str, Json], cases: list[dict[str, Json]], losses: Losses
) -> dict[str, Json] | None:
    if '"judge": [' not in json.dumps(cases):
        return None
    losses.add(say("promptfoo.rubrics"))
    provider = _described(mapping(defaults.get("options")).get("provider") or "")
    if model := _model(provider):
        return model
    losses.add(say("promptfoo.grading_model"))
    return None


def _described(entry: Json) -> dict[str, Json]:
    if isinstance(entry, dict) and "id" not in entry and len(entry) == 1:
        [(name, rest)] = entry.items()
        entry = mapping(rest) | {"id": name}
    written = entry if isinstance(entry, dict) else {"id": entry}
    return written | {"id": str(written.get("id", "")), "config": mapping(written.get("config"))}


def _model(provider: dict[str, Json]) -> dict[str, Json] | None:
    """Not one on another server than its maker's: conversations must not go to the wrong one."""
    found = _MODEL.fullmatch(provider["id"])
    elsewhere = any(re.search("(?i)host|url", key) for key in provider["config"])
    return {"type": found[1], "model": found[2]} if found and not elsewhere else None


def _reply(config: dict[str, Json], transform: Json, losses: Losses) -> tuple[str | None, Json]:
    code = config.get("transformResponse") or config.get("responseParser")
    if (path := plain_path(code or "json")) is None:
        if code != "text":
            losses.add(say("promptfoo.transform_response"))
        return None, None
    if further := plain_path(transform):
        return (further if path == "@" else f"{path} | {further}"), transform
    if not code:
        losses.add(say("promptfoo.json_reply"))
    return code and path, None


class _Request:
    def __init__(self, messages: Messages, losses: Losses) -> None:
        self.messages, self.losses = messages, losses

    def target(self, name: str, config: dict[str, Json]) -> dict[str, Json]:
        url = _IN_URL.sub(
            lambda found: found[1] + self._unless_secret(found[2] or "password", found[3]),
            self._text(as_text(config.get("url") or name)),
        )
        if "request" in config or url in ("http", "https"):
            raise Unconvertible(say("promptfoo.raw_request"))
        for key, value in self._filled(mapping(config.get("queryParams"))).items():
            parts = re.split(r"(\{\{.*?\}\}|\$\{\w+\})", as_text(value))
            text = "".join(part if n % 2 else quote(part) for n, part in enumerate(parts))
            url += f"{'&' if '?' in url else '?'}{quote(key)}={text}"
        method = str(config.get("method") or ("POST" if "body" in config else "GET")).upper()
        target = {
            "type": "http",
            "url": url,
            "method": method != "POST" and method,
            "headers": self._filled(mapping(config.get("headers"))),
            "body": self._body(config.get("body")),
        }
        return {key: value for key, value in target.items() if value}

    def _body(self, body: Json) -> Json:
        if not isinstance(body, str) or not re.match(r"\s*(\[|\{(?!\{))", body):
            return self._filled(body)
        # A slot outside quotes stands for a whole JSON value, as a lone placeholder does here.
        text = only_slots(body, self.messages.known.__contains__)
        tokens = rf'"(?:[^"\\]|\\.)*"|{SLOT.pattern}'
        quoted = re.sub(tokens, lambda found: f'"{found[0]}"' if found[1] else found[0], text)
        return self._filled(parse_json(quoted, "body").data)

    def _filled(self, value: Json, key: str = "") -> Json:
        if isinstance(value, dict):
            return {name: self._filled(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self._filled(item) for item in value]
        return self._unless_secret(key, self._text(value)) if isinstance(value, str) else value

    def _unless_secret(self, key: str, text: str) -> str:
        """Results store the configuration, so a key written out would reach every reader."""
        if not text or not names_a_secret(key) or re.search(r"\{\{|(?<!\$)\$\{", text):
            return text
        name = "BOT_" + re.sub(r"\W", "_", key).upper()
        self.losses.add(say("promptfoo.secret", key=key, name=name))
        return f"${{{name}}}"

    def _text(self, template: str) -> str:
        text = only_slots(template, self.messages.known.__contains__)
        return SLOT.sub(self._placeholder, text.replace("${", "$${"))

    def _placeholder(self, slot: re.Match[str]) -> str:
        name = slot[1]
        if name.startswith("env."):
            return f"${{{name[4:]}}}"
        if name in ("prompt", self.messages.variable):
            return "{{message}}"
        return "{{session}}" if name == "sessionId" else f"{{{{context.{name}}}}}"
