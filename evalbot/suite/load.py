"""From evalbot.yml to a `Suite`, or to every problem at once."""

import os
from collections.abc import Mapping
from pathlib import Path

from evalbot.errors import Problem
from evalbot.formats.documents.explain import described
from evalbot.formats.globs import find_files, matches
from evalbot.formats.text import read_text
from evalbot.suite import assets
from evalbot.suite.case import Case
from evalbot.suite.case_files import find_case_files, read_cases
from evalbot.suite.config import Config
from evalbot.suite.config_file import ConfigFile, read_config
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.problems import Problems
from evalbot.suite.suite import Suite
from evalbot.suite.validation import Validator
from evalbot.values import digest


def load_config(config: Path, environ: Mapping[str, str] = os.environ) -> Config:
    findings = Problems()
    source = read_config(config, findings)
    findings.raise_if_any()
    return source.config


def load_suite(
    config: Path,
    environ: Mapping[str, str] = os.environ,
    *,
    cases_required: bool = True,
    check_sources: bool = True,
) -> Suite:
    findings, folder = Problems(), config.parent
    source = read_config(config, findings)
    settings = source.config
    bot_files = assets.target_files(settings, folder)
    own_files = [config.name, *assets.judge_files(settings)]
    case_files = find_case_files(source, folder, {*own_files, *bot_files}, cases_required, findings)
    functions, modules = _functions(source, folder, findings)
    # A module that the bot may use as well must stay in its fingerprint.
    modules = [m for m in modules if m not in bot_files and not matches(m, settings.watch or ())]
    files = tuple(dict.fromkeys([*own_files, *case_files, *modules]))
    knowledge = assets.read_knowledge(settings, folder, set(files), findings)
    validator = Validator(
        None if "criteria" in source.broken else settings.criteria,
        Knowledge(knowledge) if check_sources and "knowledge" not in source.broken else None,
    )
    cases = read_cases(case_files, folder, settings, validator, findings)
    for name in assets.missing_prompts(settings, folder) if check_sources else ():
        cause, fix = f"No file matches {described(name)}.", "Give the path of the prompt's file."
        findings.add(source.document.problem(("target", "prompt"), cause, fix))
    calibration = assets.read_calibration(settings, folder, findings)
    if cases_required and not findings.problems and all(case.draft for case in cases):
        findings.add(_empty(source, len(cases), findings.warnings))
    findings.raise_if_any()
    _warn_of_idle_patterns(source, folder, findings)
    _warn_of_unasked_questions(source, cases, findings)
    return Suite(
        config=settings,
        cases=tuple(case for case in cases if not case.draft),
        drafts=tuple(case for case in cases if case.draft),
        knowledge=knowledge,
        prompts=assets.read_prompts(settings, folder, {*files, *knowledge}),
        functions=functions,
        calibration=calibration,
        files=files,
        warnings=tuple(findings.warnings),
    )


def _functions(
    source: ConfigFile, folder: Path, findings: Problems
) -> tuple[dict[str, str], list[str]]:
    """A digest for each criterion that is written in Python, and the modules."""
    digests, modules = {}, []
    for name, criterion in source.config.criteria.items():
        if criterion.call and (module := assets.module_of(criterion.call, folder)):
            modules.append(module)
            with findings.gathering():
                digests[name] = digest(read_text(folder / module))
        elif criterion.call:
            cause = f"`{criterion.call}` is not beside this file, so its changes go unnoticed."
            findings.warn(source.document.problem(("criteria", name, "call"), cause))
    return digests, modules


def _empty(source: ConfigFile, drafts: int, warnings: list[str]) -> Problem:
    if drafts:
        cause = f"The suite holds no case but drafts ({drafts}), which count for nothing."
        return source.document.problem(("cases",), cause, "Annotate one, and remove its `draft`.")
    left_out = next((warning for warning in warnings if "is left out." in warning), None)
    fix = left_out or "Write one, with `id`, `input` and `expect`."
    return source.document.problem(("cases",), "The suite holds no case.", fix)


def _warn_of_idle_patterns(source: ConfigFile, folder: Path, findings: Problems) -> None:
    """A misspelt `watch` would let every change through without a run."""
    for key in ("watch", "knowledge"):
        for index, pattern in enumerate(getattr(source.config, key) or ()):
            if not pattern.startswith("!") and not find_files(folder, [pattern]):
                cause = f"`{pattern}`, under `{key}`, matches no file."
                fix = "Paths start from this file's folder."
                findings.warn(source.document.problem((key, index), cause, fix))


def _warn_of_unasked_questions(source: ConfigFile, cases: list[Case], findings: Problems) -> None:
    if source.config.judge:
        return
    declared = {name for name, criterion in source.config.criteria.items() if criterion.judge}
    asking = sum(
        any(c.judge or name in declared for e in case.expectations for name, c in e.checks.items())
        for case in cases
        if not case.draft
    )
    if asking:
        subject = "1 case has" if asking == 1 else f"{asking} cases have"
        cause = f"{subject} questions for a judge, which stay unanswered and decide nothing."
        findings.warn(Problem(cause, "Add a `judge` section to ask them.", source.document.file))
