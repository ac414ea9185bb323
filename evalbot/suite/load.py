"""From evalbot.yml to a `Suite`, or to every problem at once."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from evalbot import keys
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.formats.documents import Document, read_document
from evalbot.formats.documents.document import described, explain, nearest
from evalbot.formats.globs import find_files, matches
from evalbot.formats.text import display_path, read_text
from evalbot.messages import say
from evalbot.suite import assets
from evalbot.suite.case import Case
from evalbot.suite.case_files import all_entries, may_hold_cases, valid_cases
from evalbot.suite.config import Config
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.problems import Problems
from evalbot.suite.suite import Suite
from evalbot.suite.validation import REPORTED_NAMES, Validator, config_faults
from evalbot.suite.variants import variant_faults
from evalbot.values import Json
from evalbot.variables import expand

# These sections hold secrets, so they are expanded only when called, and never stored that way.
_EXPANDED_EARLY = {
    "target": ("type",),
    "variants": (),
    "judge": ("type", "model"),
    "simulator": ("type", "model"),
}
_STAND_IN = {"target": {"type": "command", "run": "true"}}


@dataclass(frozen=True)
class ConfigFile:
    config: Config
    document: Document
    broken: frozenset[str]
    """Keys with a problem. `config` has stand-ins for them, so that the cases can still be read."""


def load_config(config: Path, environ: Mapping[str, str] = os.environ) -> Config:
    problems = Problems()
    source = _read_config(config, environ, problems)
    problems.raise_if_any()
    return source.config


def load_suite(
    config: Path,
    environ: Mapping[str, str] = os.environ,
    *,
    cases_required: bool = True,
    check_sources: bool = True,
) -> Suite:
    problems, folder = Problems(), config.parent
    source = _read_config(config, environ, problems)
    settings = source.config
    bot_files = assets.files_named(settings.target.named_files(), folder, environ)
    own_files = [config.name, *assets.own_files(settings, folder)]
    case_files = _case_files(source, folder, {*own_files, *bot_files}, cases_required, problems)
    functions, modules = _functions(source, folder, problems)
    # A module that the bot may use as well must stay in its fingerprint.
    modules = [m for m in modules if m not in bot_files and not matches(m, settings.watch or ())]
    files = tuple(dict.fromkeys([*own_files, *case_files, *modules]))
    knowledge = assets.read_texts(
        folder, settings.knowledge, settings.encoding, set(files), problems
    )
    is_known = "knowledge" not in source.broken and not settings.knowledge_is_outside
    validator = Validator(
        None if "criteria" in source.broken else settings.criteria,
        Knowledge(knowledge) if check_sources and is_known else None,
    )
    entries = all_entries(case_files, folder, settings, problems, validator)
    cases = list(valid_cases(entries, validator, problems))
    for name in assets.prompt_patterns(settings) if check_sources else ():
        if name[0] != "!" and assets.files_matching(name, folder, environ) == []:
            cause = say("settings.no_prompt", pattern=described(name))
            fix = say("settings.no_prompt_fix")
            problems.add(source.document.problem(("target", "prompt"), cause, fix))
    template = _template(source, folder, problems if check_sources else Problems())
    calibration = assets.read_calibration(settings, folder, problems)
    if cases_required and not problems.errors and all(case.draft for case in cases):
        problems.add(_empty(source, len(cases), problems))
    if not settings.simulator and "simulator" not in source.broken:
        problems.add(*_unplayed(source, cases))
    problems.raise_if_any()
    _warn_of_idle_patterns(source, folder, problems)
    _warn_of_misleading_settings(source, problems)
    _warn_of_unasked_questions(source, cases, problems)
    return Suite(
        config=settings,
        cases=tuple(case for case in cases if not case.draft),
        drafts=tuple(case for case in cases if case.draft),
        knowledge=knowledge,
        prompts=assets.read_prompts(settings, folder, {*files, *knowledge}, environ),
        functions=functions,
        calibration=calibration,
        template=template,
        files=files,
        warnings=tuple(map(str, problems.warnings)),
    )


def _case_files(
    source: ConfigFile, folder: Path, others: Collection[str], required: bool, problems: Problems
) -> list[str]:
    if "cases" in source.broken:
        return []
    patterns = source.config.cases
    exclusions = [pattern for pattern in patterns if pattern.startswith("!")]
    files: list[str] = []
    for index, pattern in enumerate(patterns):
        found = find_files(folder, [pattern, *exclusions])
        if not (folder / pattern).is_file():
            found = [name for name in found if may_hold_cases(name) and name not in others]
        files += found
        if required and not found and pattern not in exclusions:
            cause = say("settings.no_case_file", pattern=pattern)
            fix = say("settings.no_case_file_fix")
            problems.add(source.document.problem(("cases", index), cause, fix))
    return list(dict.fromkeys(files))


def _template(source: ConfigFile, folder: Path, problems: Problems) -> str | None:
    """Empty if it cannot be read, which the report takes for a broken template."""
    if not (name := source.config.report.template):
        return None
    if assets.is_private(folder / name):
        why = say("settings.hidden")
    else:
        try:
            return read_text(folder / name, source.config.encoding)
        except BadInput as error:
            why = error.problems[0].cause
    cause = say("settings.template", name=described(name), why=why)
    fix = say("settings.template_fix")
    problems.add(source.document.problem(("report", "template"), cause, fix))
    return ""


def _functions(
    source: ConfigFile, folder: Path, problems: Problems
) -> tuple[dict[str, str], list[str]]:
    """A digest for each criterion that is written in Python, and the modules."""
    digests, modules = {}, []
    for name, criterion in source.config.criteria.items():
        if criterion.call and (module := assets.module_of(criterion.call, folder)):
            modules.append(module)
            with problems.gathering():
                digests[name] = keys.function_source(read_text(folder / module))
        elif criterion.call:
            cause = say("settings.function_elsewhere", call=criterion.call)
            problems.warn(source.document.problem(("criteria", name, "call"), cause))
    return digests, modules


def _empty(source: ConfigFile, drafts: int, problems: Problems) -> Problem:
    if drafts:
        cause = say("settings.only_drafts", n=drafts)
        return source.document.problem(("cases",), cause, say("settings.only_drafts_fix"))
    left_out = next((str(w) for w, kind in problems.warnings.items() if kind == "left_out"), None)
    fix = left_out or say("settings.no_case_fix")
    return source.document.problem(("cases",), say("settings.no_case"), fix)


def _warn_of_idle_patterns(source: ConfigFile, folder: Path, problems: Problems) -> None:
    """A misspelt `watch` would let every change through without a run."""
    for key in ("watch", "knowledge"):
        for index, pattern in enumerate(getattr(source.config, key) or ()):
            if not pattern.startswith("!") and not find_files(folder, [pattern]):
                cause = say("settings.idle_pattern", pattern=pattern, key=key)
                fix = say("settings.idle_pattern_fix")
                problems.warn(source.document.problem((key, index), cause, fix))


def _warn_of_misleading_settings(source: ConfigFile, problems: Problems) -> None:
    for name in source.config.criteria:
        if name in REPORTED_NAMES:
            cause = say("settings.reported_name", name=name)
            fix = say("settings.reported_name_fix")
            problems.warn(source.document.problem(("criteria", name), cause, fix))
    target = source.document.data["target"]
    for request in (target, *map(target.get, ("reset", "state", "version"))):
        if isinstance(request, dict):
            problems.warn_of_decimals(source.document, "body", request.get("body"))


def _unplayed(source: ConfigFile, cases: list[Case]) -> list[Problem]:
    ids = [case.id for case in cases if case.customer and not case.draft]
    if not ids:
        return []
    key = "settings.no_simulator_many" if ids[1:] else "settings.no_simulator"
    cause = say(key, id=ids[0], n=len(ids) - 1)
    fix = say("settings.no_simulator_fix")
    return [Problem(cause, fix, source.document.file)]


def _warn_of_unasked_questions(source: ConfigFile, cases: list[Case], problems: Problems) -> None:
    if source.config.judge:
        return
    declared = {name for name, criterion in source.config.criteria.items() if criterion.judge}
    asking = sum(
        any(c.judge or name in declared for e in case.expectations for name, c in e.checks.items())
        for case in cases
        if not case.draft
    )
    if asking:
        cause = say("settings.no_judge", n=asking)
        problems.warn(Problem(cause, say("settings.no_judge_fix"), source.document.file))


def _read_config(path: Path, environ: Mapping[str, str], problems: Problems) -> ConfigFile:
    document = _document(path)
    data, broken = {}, set()
    for key, value in document.data.items():
        try:
            if value is not None and key != "$schema":
                data[key] = _expanded(key, value, environ)
        except CannotEvaluate as error:
            fix = say("settings.unset_fix")
            problems.add(document.problem((key,), str(error), fix))
            broken.add(key)
    try:
        config = Config.model_validate(data)
    except ValidationError as error:
        problems.add(*(document.problem(*fault) for fault in explain(error, Config, data)))
        wrong = {str(each["loc"][0]) for each in error.errors() if each["loc"]}
        broken |= wrong | {nearest(key, Config.model_fields) or key for key in wrong}
        config = Config.model_validate(_STAND_IN | {k: data[k] for k in data if k not in broken})
    if broken.isdisjoint(("criteria", "prices")):
        problems.add(*(document.problem(*fault) for fault in config_faults(config)))
    if "target" not in broken:
        problems.add(*(document.problem(*fault) for fault in variant_faults(config)))
    return ConfigFile(config, document, frozenset(broken))


def _document(path: Path) -> Document:
    if not path.exists():
        other = path.with_suffix({".yml": ".yaml"}.get(path.suffix, ".yml"))
        usual = say("settings.missing_fix")
        fix = (
            say("common.did_you_mean", name=f"--config {display_path(other)}")
            if other.is_file()
            else usual
        )
        raise BadInput(Problem(say("settings.missing"), fix, display_path(path)))
    document = read_document(path)
    if not isinstance(document.data, dict):
        cause = say("settings.no_keys", value=described(document.data))
        raise BadInput(
            document.problem(
                (),
                say("settings.empty") if document.data is None else cause,
                say("settings.no_keys_fix"),
            )
        )
    return document


def _expanded(key: str, value: Json, environ: Mapping[str, str]) -> Json:
    if key not in _EXPANDED_EARLY:
        return expand(value, environ)
    if isinstance(value, dict):
        for name in value.keys() & _EXPANDED_EARLY[key]:
            with suppress(CannotEvaluate):
                value = value | {name: expand(value[name], environ)}
    return value
