"""Every file that `evalbot init` means to write, worked out before it writes any."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path, PurePosixPath

from evalbot.authoring.program import language_of_target, runner_needs
from evalbot.authoring.starter import Imported, starter_cases
from evalbot.authoring.survey import Survey
from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import Document, parse_yaml
from evalbot.formats.globs import find_files, matches
from evalbot.formats.text import display_path
from evalbot.messages import Translator, say
from evalbot.resources import TEMPLATES
from evalbot.suite.assets import read_texts
from evalbot.suite.case import Case
from evalbot.suite.case_files import SUFFIXES, read_plain_cases
from evalbot.suite.config import Config
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.load import load_config
from evalbot.suite.target import GLUE
from evalbot.suite.writing import cases_bytes, id_from, to_yaml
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
            first, second, *_ = given.values()
            raise BadInput(
                Problem(say("init.two_bots", first=first, second=second), say("init.two_bots_fix"))
            )
        return next(iter(given), None)


def likeliest_kind(found: Survey, environ: Mapping[str, str]) -> TargetKind:
    """A prompt on a model is the bot only where no code seems to be."""
    program = found.program
    if program.entries or program.command or program.uses_a_model or not found.prompts:
        return TargetKind(program.target()["type"])
    return _vendor(environ)


def _vendor(environ: Mapping[str, str]) -> TargetKind:
    only_anthropic = environ.get("ANTHROPIC_API_KEY") and not environ.get("OPENAI_API_KEY")
    return TargetKind.anthropic if only_anthropic else TargetKind.openai


def configuration(
    choices: Choices, found: Survey, imported: dict[str, Json], environ: Mapping[str, str]
) -> dict[str, Json]:
    """Options come first, then what was imported, then what was found."""
    target = _target(choices, found, imported.get("target") or {}, environ)
    config: dict[str, Json] = {}
    # What a team's own program reads is unknown, so it is left to watch everything.
    if target["type"] in MODELS and not found.program.has_code:
        config["watch"] = target["prompt"]
    pages = [name for name in found.knowledge if name not in target.get("prompt", ())]
    if knowledge := list(choices.knowledge) or pages:
        config["knowledge"] = knowledge
    read = choices.read or (found.program.reading_tools if language_of_target(target) else ())
    config |= {"target": target, "tools": {"read": read, "escalate": choices.escalate}}
    return config | {key: value for key, value in imported.items() if key not in config}


def _target(
    choices: Choices, found: Survey, imported: dict[str, Json], environ: Mapping[str, str]
) -> dict[str, Json]:
    named = choices.kind or imported.get("type")
    kind = named or (_vendor(environ) if choices.prompt and not found.program.command else None)
    kind = kind or likeliest_kind(found, environ)
    defaults: dict[str, Json]
    given: dict[str, Json]
    if kind in MODELS:
        defaults = {"model": MODELS[kind], "prompt": found.prompts[:1] or [NEW_PROMPT]}
        given = {"model": choices.model, "base_url": choices.base_url, "prompt": choices.prompt}
    else:
        key, option = ADDRESSES[kind]
        own = found.program.target()
        defaults = {key: found.program.command if kind == TargetKind.command else None}
        if own["type"] == kind and not (getattr(choices, option) or imported.get(key)):
            defaults = own
        defaults |= {"sandbox": False}
        given = {key: getattr(choices, option), "sandbox": choices.sandbox}
    kept = imported if imported.get("type") == kind else {}
    target = {"type": str(kind), **defaults, **kept, **{k: v for k, v in given.items() if v}}
    if kind in ADDRESSES and not target[ADDRESSES[kind][0]]:
        cause = say("init.no_address", kind=kind)
        raise BadInput(Problem(cause, say("init.no_address_fix", option=ADDRESSES[kind][1])))
    if setup := found.program.installs.get(language_of_target(target) or ""):
        target.setdefault("setup", setup)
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


def config_text(config: Mapping[str, Json]) -> str:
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


def _rendered(name: str, /, **values: object) -> bytes:
    from jinja2 import Environment

    # GitHub's own expressions take the braces.
    jinja = Environment(
        variable_start_string="<<",
        variable_end_string=">>",
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters["yaml"] = lambda value: to_yaml(value).rstrip()
    template = jinja.from_string((TEMPLATES / "init" / f"{name}.j2").read_text("utf-8"))
    return template.render(values).encode()


def import_cases(source: Path | None, variable: str | None, folder: Path) -> Imported:
    if source is None:
        return Imported()
    from evalbot.authoring.golden import read_set
    from evalbot.authoring.promptfoo import convert, is_promptfoo

    imported = convert(source, variable, folder) if is_promptfoo(source) else read_set(source)
    if not imported.cases:
        cause = Problem(say("importing.empty"), file=display_path(source))
        raise BadInput(cause, *map(Problem, imported.dropped))
    return imported


@dataclass(frozen=True)
class InitOptions:
    config: Path
    choices: Choices
    environ: Mapping[str, str]
    suffix: str = ".yml"
    """Of the cases' file."""
    source: Path | None = None
    imported: Imported = field(default_factory=Imported)


@dataclass(frozen=True)
class Plan:
    config: Config
    files: dict[Path, bytes]
    """A file that already exists stays as it is."""
    cases: list[dict[str, Json]]
    cases_file: Path | None
    workflow: Path
    secrets: list[str]
    glue: Path | None
    on_runner: bool


def make_plan(options: InitOptions, found: Survey) -> Plan:
    """A new configuration takes the language that is being spoken."""
    folder = options.config.parent
    if options.config.exists():
        config, files = load_config(options.config, options.environ), {options.config: b""}
    else:
        text = _new_config(options, found)
        config, files = _validated(text), {options.config: text.encode()}
    write = Translator(config.language)  # files follow the suite, whatever `--language` says
    if getattr(config.target, "prompt", ()) == (NEW_PROMPT,) and NEW_PROMPT not in found.prompts:
        files[folder / NEW_PROMPT] = f"{write('init.prompt')}\n".encode()
    for name in options.imported.files.keys() & getattr(config.target, "prompt", ()):
        files[folder / name] = options.imported.files[name].encode()
    names = config.target.named_files()
    glue = next((folder / name for name in (f"{GLUE}.py", f"{GLUE}.mjs") if name in names), None)
    if glue:
        files[glue] = _rendered(glue.name, entry=found.program.entry, say=write)
    cases = options.imported.annotated(write) if options.source else _starter(config, folder)
    cases_file = _cases_file(options, config) if cases else None
    if cases_file:
        origin = display_path(options.source or cases_file)
        for number, case in enumerate(cases, 1):
            Document(case, say("importing.place", file=origin, id=case.get("id", number))).validate(
                Case
            )
        cases = _with_free_ids(cases, config, folder)
        files[cases_file] = cases_bytes(cases, cases_file.suffix, config.language)
    sections = (config.target, config.judge, config.simulator)
    secrets = secrets_of(*(section.model_dump() for section in sections if section))
    if language_of_target(config.target.model_dump()):
        secrets = sorted({*secrets, *found.program.secrets})
    root = found.repository.root if found.repository else folder.resolve()
    own = relative(options.config.resolve(), root)
    workflow = _workflow_file(root, own)
    needs = runner_needs(config.target, found.program)
    files[workflow] = _rendered(
        "workflow.yml",
        branch=found.branch,
        config=own,
        secrets=secrets,
        check=workflow.stem,
        needs=needs,
        python=found.program.python,
    )
    return Plan(config, files, cases, cases_file, workflow, secrets, glue, bool(needs))


def _workflow_file(root: Path, config: str) -> Path:
    """The one that already runs this configuration, under any name, or else a new one."""
    folder, usual = root / ".github" / "workflows", config == "evalbot.yml"
    for name, text in read_texts(folder, ["*.yml", "*.yaml"]).items():
        named = re.findall(r"(?m)^ *config: *['\"]?(?:\./)?([^\s'\"]+)", text)
        if re.search("/evalbot(/runner)?@", text) and (config in named or (usual and not named)):
            return folder / name
    return folder / ("evalbot.yml" if usual else f"evalbot-{_suite_name(root / config)}.yml")


def _suite_name(config: Path) -> str:
    return id_from(config.resolve().parent.name if config.stem == "evalbot" else config.stem)


def _new_config(options: InitOptions, found: Survey) -> str:
    folder, choices = options.config.parent, options.choices
    for option, patterns in (("prompt", choices.prompt), ("knowledge", choices.knowledge)):
        for pattern in patterns:
            if not pattern.startswith("!") and not find_files(folder, [pattern]):
                fix = say("init.no_match_fix")
                raise BadInput(Problem(say("init.no_match", option=option, pattern=pattern), fix))
    settings = configuration(choices, found, options.imported.config, options.environ)
    start: dict[str, Json] = {"language": say.language, "cases": "cases/"}
    if options.source and matches(source := relative(options.source, folder), ["cases/"]):
        start["cases"] = ["cases/", f"!{source}"]
    # A repository's suites are told apart by name, in comments and in artifacts.
    if found.repository and options.config.resolve() != found.repository.root / "evalbot.yml":
        start = {"name": _suite_name(options.config)} | start
    return config_text(start | settings | start | {"guards": {"amounts": True}})


def _validated(text: str) -> Config:
    try:
        return parse_yaml(text, "").validate(Config)
    except BadInput as error:  # the fault is in an option: there is no file to point at yet
        raise BadInput(*(Problem(each.cause, each.fix) for each in error.problems)) from None


def _starter(config: Config, folder: Path) -> list[dict[str, Json]]:
    if any(path.lower().endswith(SUFFIXES) for path in find_files(folder, config.cases)):
        return []
    knowledge = Knowledge(read_texts(folder, config.knowledge, config.encoding))
    # A model can only hand over through a sandbox tool, and none is declared yet.
    escalates = bool(config.tools.escalate) and not hasattr(config.target, "model")
    return starter_cases(knowledge, Translator(config.language), escalates=escalates)


def _cases_file(options: InitOptions, config: Config) -> Path:
    folder = options.config.parent
    stem = id_from(options.source.stem).removesuffix("config") if options.source else "starter"
    if options.source and options.source.resolve().is_relative_to((folder / "cases").resolve()):
        stem += "-cases"
    named = (folder / each for each in config.cases if each.lower().endswith(SUFFIXES))
    missing = (each for each in named if not each.exists() and "*" not in each.name)
    place = place_for(folder, config.cases, stem, options.suffix) or next(missing, None)
    if place is None:
        cause = say("init.no_place")
        fix = say("init.no_place_fix")
        raise BadInput(Problem(cause, fix, display_path(options.config)))
    return place


def _with_free_ids(
    cases: list[dict[str, Json]], config: Config, folder: Path
) -> list[dict[str, Json]]:
    """An id that is used twice would stop the whole suite from loading."""
    taken: set[str] = set()
    for path in find_files(folder, config.cases):
        with suppress(BadInput):
            taken |= {str(case.get("id")) for case in read_plain_cases(folder / path)}
    renamed = []
    for case in cases:
        name = str(case["id"])
        taken.add(name := id_from(name, taken) if name in taken else name)
        renamed.append(case | {"id": name})
    return renamed


def relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()
