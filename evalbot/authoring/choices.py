"""What `evalbot init` was told, and the configuration that follows from it."""

import os
from dataclasses import dataclass
from enum import StrEnum

from evalbot.authoring.survey import Survey
from evalbot.errors import BadInput, Problem
from evalbot.values import Json

NEW_PROMPT = "prompts/system.md"
MODELS = {"openai": "gpt-5.4-mini", "anthropic": "claude-haiku-4-5"}


class TargetKind(StrEnum):
    openai = "openai"
    anthropic = "anthropic"
    command = "command"
    python = "python"
    http = "http"


# For each of a team's own bots: the key that reaches it, and the option that sets that key.
ADDRESSES = {
    TargetKind.command: ("run", "command"),
    TargetKind.python: ("call", "call"),
    TargetKind.http: ("url", "url"),
}


@dataclass(frozen=True)
class Choices:
    """One field for each option. `None` is "not said"."""

    target: TargetKind | None = None
    model: str | None = None
    base_url: str | None = None
    command: str | None = None
    call: str | None = None
    url: str | None = None
    prompt: tuple[str, ...] = ()
    knowledge: tuple[str, ...] = ()
    read: tuple[str, ...] = ()
    escalate: tuple[str, ...] = ()
    sandbox: bool | None = None

    @property
    def kind(self) -> TargetKind | None:
        """The kind of target that was named, or that the other options imply."""
        given = {kind: option for kind, (_, option) in ADDRESSES.items() if getattr(self, option)}
        if self.model or self.base_url:
            claude = (self.model or "").startswith("claude") and not self.base_url
            vendor = TargetKind.anthropic if claude else TargetKind.openai
            given[self.target if self.target in MODELS else vendor] = (
                "model" if self.model else "base-url"
            )
        if self.target:
            given.setdefault(self.target, f"target {self.target}")
        if len(given) > 1:
            options = " and ".join(f"`--{option}`" for option in given.values())
            raise BadInput(Problem(f"{options} describe different bots.", "Keep one."))
        return next(iter(given), None)


def likeliest_kind(found: Survey) -> TargetKind:
    if found.command:
        return TargetKind.command
    only_anthropic = os.environ.get("ANTHROPIC_API_KEY") and not os.environ.get("OPENAI_API_KEY")
    return TargetKind.anthropic if only_anthropic else TargetKind.openai


def configuration(choices: Choices, found: Survey, imported: dict[str, Json]) -> dict[str, Json]:
    """Options come first, then what was imported, then what was found."""
    target = _target(choices, found, imported.get("target") or {})
    config: dict[str, Json] = {}
    # What a team's own program reads is unknown, so it is left to watch everything.
    if target["type"] in MODELS:
        config["watch"] = target["prompt"]
    if knowledge := list(choices.knowledge) or found.knowledge:
        config["knowledge"] = knowledge
    config |= {"target": target, "tools": {"read": choices.read, "escalate": choices.escalate}}
    return config | {key: value for key, value in imported.items() if key not in config}


def _target(choices: Choices, found: Survey, imported: dict[str, Json]) -> dict[str, Json]:
    kind = choices.kind or imported.get("type") or likeliest_kind(found)
    defaults: dict[str, Json]
    given: dict[str, Json]
    if kind in MODELS:
        defaults = {"model": MODELS[kind], "prompt": found.prompts[:1] or [NEW_PROMPT]}
        given = {"model": choices.model, "base_url": choices.base_url, "prompt": choices.prompt}
    else:
        key, option = ADDRESSES[kind]
        defaults = {key: found.command if kind == TargetKind.command else None, "sandbox": False}
        given = {key: getattr(choices, option), "sandbox": choices.sandbox}
    kept = imported if imported.get("type") == kind else {}
    target = {"type": str(kind), **defaults, **kept, **{k: v for k, v in given.items() if v}}
    if kind in ADDRESSES and not target[ADDRESSES[kind][0]]:
        cause = f"Nothing says how to reach the `{kind}` target."
        raise BadInput(Problem(cause, f"Add `--{ADDRESSES[kind][1]}`."))
    return target
