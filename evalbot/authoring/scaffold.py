"""From what `evalbot init` was told to a configuration and a workflow, and where files go."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path, PurePosixPath

from evalbot.authoring.survey import Survey
from evalbot.errors import BadInput, Problem
from evalbot.formats.globs import matches
from evalbot.messages import Translator
from evalbot.resources import TEMPLATES
from evalbot.suite.case_files import SUFFIXES
from evalbot.suite.writing import to_yaml
from evalbot.values import Json
from evalbot.variables import variables_in

NEW_PROMPT = "prompts/system.md"
MODELS = {"openai": "gpt-5.4-mini", "anthropic": "claude-haiku-4-5"}

_COMMENTED = ("watch", "knowledge", "target", "tools")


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
            kind = self.target if self.target in MODELS else vendor
            given[kind] = "model" if self.model else "base-url"
        if self.target:
            given.setdefault(self.target, f"target {self.target}")
        if len(given) > 1:
            options = " and ".join(f"`--{option}`" for option in given.values())
            raise BadInput(Problem(f"{options} describe different bots.", "Keep one."))
        return next(iter(given), None)


def likeliest_kind(found: Survey, environ: Mapping[str, str]) -> TargetKind:
    if found.command:
        return TargetKind.command
    only_anthropic = environ.get("ANTHROPIC_API_KEY") and not environ.get("OPENAI_API_KEY")
    return TargetKind.anthropic if only_anthropic else TargetKind.openai


def configuration(
    choices: Choices, found: Survey, imported: dict[str, Json], environ: Mapping[str, str]
) -> dict[str, Json]:
    """Options come first, then what was imported, then what was found."""
    target = _target(choices, found, imported.get("target") or {}, environ)
    config: dict[str, Json] = {}
    # What a team's own program reads is unknown, so it is left to watch everything.
    if target["type"] in MODELS:
        config["watch"] = target["prompt"]
    if knowledge := list(choices.knowledge) or found.knowledge:
        config["knowledge"] = knowledge
    config |= {"target": target, "tools": {"read": choices.read, "escalate": choices.escalate}}
    return config | {key: value for key, value in imported.items() if key not in config}


def _target(
    choices: Choices, found: Survey, imported: dict[str, Json], environ: Mapping[str, str]
) -> dict[str, Json]:
    kind = choices.kind or imported.get("type") or likeliest_kind(found, environ)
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


def create(path: Path, content: bytes) -> bool:
    """False if something is there already, even a broken link."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True


def place_for(folder: Path, patterns: Sequence[str], name: str, suffix: str) -> Path | None:
    """Where `cases` would take in a file of that name, if they name a folder or a glob."""
    places = _places(folder, patterns, name, suffix)
    return next((folder / place for place in places if matches(place, patterns)), None)


def _places(folder: Path, patterns: Sequence[str], name: str, suffix: str) -> Iterator[str]:
    for pattern in patterns:
        path = PurePosixPath(pattern.replace("\\", "/"))
        if pattern.startswith("!") or ("*" not in pattern and path.suffix.lower() in SUFFIXES):
            continue
        above = PurePosixPath(*(part for part in path.parent.parts if part != "**"))
        if "*" not in pattern:
            places = [path / f"{name}{suffix}"]
        else:
            named = path.name.replace("**", "*").replace("*", name, 1)
            places = [above / f"{name}{suffix}", above / named, above / f"{name}.yaml"]
        for place in places:
            usable = place.suffix.lower() in SUFFIXES and "*" not in str(place)
            if usable and not (folder / place.parent).is_file():
                yield str(place)


def config_text(config: Mapping[str, Json], say: Translator) -> str:
    """Each section that calls for a decision says which."""
    parts = []
    for key, value in config.items():
        comment = f"\n# {say(f'init.about_{key}')}\n" if key in _COMMENTED else ""
        parts.append(comment + to_yaml({key: value}))
    return f"{''.join(parts).lstrip()}\n# {say('init.about_public')}\npublic: []\n"


def secrets_of(*sections: Mapping[str, Json]) -> list[str]:
    """The variables that a target or a judge cannot do without."""
    names: set[str] = set()
    for section in sections:
        names |= variables_in(dict(section), required=True) - {"PORT"}
        if section.get("type") in MODELS and not section.get("api_key"):
            names.add(f"{section['type'].upper()}_API_KEY")
    return sorted(names)


def workflow_text(branch: str, config: str, secrets: list[str]) -> str:
    """`config` is relative to the root of the repository."""
    from jinja2 import Environment

    # GitHub's own expressions take the braces.
    jinja = Environment(
        variable_start_string="<<",
        variable_end_string=">>",
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters["yaml"] = lambda value: to_yaml(value).rstrip()
    template = jinja.from_string((TEMPLATES / "init" / "workflow.yml.j2").read_text("utf-8"))
    return template.render(branch=branch, config=config, secrets=secrets)
