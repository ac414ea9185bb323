"""A promptfoo configuration as evalbot's cases and settings. No script is run or fetched."""

from pathlib import Path

from evalbot.authoring.promptfoo.cases import choose_messages, make_cases
from evalbot.authoring.promptfoo.nunjucks import SLOT
from evalbot.authoring.promptfoo.prompt import system_prompt
from evalbot.authoring.promptfoo.providers import as_target, first_provider, judge
from evalbot.authoring.promptfoo.source import (
    DATA,
    FileReader,
    Losses,
    mapping,
    read_configuration,
)
from evalbot.authoring.promptfoo.tests import (
    SHEETS,
    all_tests,
    default_test,
    has_assertions,
    sheet_tests,
)
from evalbot.authoring.starter import Imported
from evalbot.conversations.steps import listed
from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import read_document
from evalbot.formats.text import display_path
from evalbot.messages import say
from evalbot.values import Json

_READ = {"prompts", "providers", "targets", "tests", "defaultTest", "scenarios", "evaluateOptions"}
_IDLE = {"description", "$schema", "assertionTemplates", "commandLineOptions"}
_OPTIONS = {"repeat": "trials", "maxConcurrency": "concurrency"}


def is_promptfoo(path: Path) -> bool:
    """A configuration, or a file of tests alone."""
    if path.suffix.lower() in SHEETS:
        return has_assertions(path)
    if path.name.startswith("promptfoo") or path.suffix.lower() not in DATA:
        return path.name.startswith("promptfoo")
    data = read_document(path).data
    if mapping(data).keys() & {"providers", "prompts", "targets", "defaultTest"}:
        return True
    tests = listed(mapping(data).get("tests", data))
    named = "tests" in mapping(data) and any(
        isinstance(t, str) or "path" in mapping(t) for t in tests
    )
    return named or any(mapping(test).keys() & {"vars", "assert", "$ref"} for test in tests)


def convert(path: Path, variable: str | None = None, folder: Path = Path()) -> Imported:
    """`variable` names the one that holds the user's message. evalbot.yml goes in `folder`."""
    losses = Losses()
    files = FileReader(path.parent)
    source: dict[str, Json] = {}
    if path.suffix.lower() in SHEETS:
        with losses.noting():
            source = {"tests": sheet_tests(path, "", losses)}
    else:
        source = read_configuration(path, files, losses)
    if "vars" in source:  # JSON Lines of one test
        source = {"tests": [source]}
    for key in sorted(source.keys() - _READ - _IDLE):
        losses.add(say("promptfoo.section", key=key))
    defaults = default_test(source, files, losses)
    tests = all_tests(source, defaults, files, losses)
    if not tests:
        cause = " ".join([say("promptfoo.no_test"), *losses.sentences()])
        raise BadInput(Problem(cause, file=display_path(path)))
    provider = first_provider(source, files, losses)
    messages = choose_messages(source, provider, tests, variable, files, losses)
    target, transform = as_target(provider, defaults, messages, losses)
    written: dict[str, str] = {}
    if target and "model" in target:
        prompt, written = system_prompt(messages, tests, folder, losses)
        target |= {"prompt": prompt} if prompt else {}
    elif messages.prompt != messages.template and SLOT.sub("", messages.prompt):
        losses.add(say("promptfoo.prompt_text"))
    cases = make_cases(tests, messages, transform, files, losses)
    sections = {"target": target, "judge": judge(defaults, cases, losses)}
    config = {key: value for key, value in sections.items() if value} | _options(source, losses)
    return Imported(cases, config, losses.sentences(), files=written)


def _options(source: dict[str, Json], losses: Losses) -> dict[str, Json]:
    config = {}
    for section in ("commandLineOptions", "evaluateOptions"):
        for key, value in mapping(source.get(section)).items():
            if key in _OPTIONS and isinstance(value, int) and value > 0:
                config[_OPTIONS[key]] = value
            else:
                losses.add(say("promptfoo.option", name=f"{section}.{key}"))
    return config
