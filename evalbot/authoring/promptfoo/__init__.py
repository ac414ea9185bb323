"""A promptfoo configuration as evalbot's cases and settings. No script is run or fetched."""

from pathlib import Path

from evalbot.authoring.promptfoo.cases import choose_messages, make_cases
from evalbot.authoring.promptfoo.providers import as_target, first_provider, judge
from evalbot.authoring.promptfoo.source import FileReader, Losses, mapping, read_configuration
from evalbot.authoring.promptfoo.tests import all_tests, default_test
from evalbot.authoring.starter import Imported
from evalbot.errors import BadInput, Problem
from evalbot.formats.text import display_path
from evalbot.values import Json

_READ = {"prompts", "providers", "targets", "tests", "defaultTest", "scenarios", "evaluateOptions"}
_IDLE = {"description", "$schema", "assertionTemplates", "commandLineOptions"}
_OPTIONS = {"repeat": "trials", "maxConcurrency": "concurrency"}


def convert(path: Path, variable: str | None = None) -> Imported:
    """`variable` names the one that holds the user's message."""
    losses = Losses()
    files = FileReader(path.parent)
    source = read_configuration(path, files, losses)
    for key in sorted(source.keys() - _READ - _IDLE):
        losses.add(f"The section `{key}` is not converted.")
    defaults = default_test(source, files, losses)
    tests = all_tests(source, defaults, files, losses)
    if not tests:
        cause = " ".join(["There is no test to convert.", *losses.sentences()])
        raise BadInput(Problem(cause, file=display_path(path)))
    provider = first_provider(source, files, losses)
    messages = choose_messages(source, provider, tests, variable, files, losses)
    target, transform = as_target(provider, defaults, messages, losses)
    cases = make_cases(tests, messages, transform, files, losses)
    sections = {"target": target, "judge": judge(defaults, cases, losses)}
    config = {key: value for key, value in sections.items() if value} | _options(source, losses)
    return Imported(cases, config, losses.sentences())


def _options(source: dict[str, Json], losses: Losses) -> dict[str, Json]:
    config = {}
    for section in ("commandLineOptions", "evaluateOptions"):
        for key, value in mapping(source.get(section)).items():
            if key in _OPTIONS and isinstance(value, int) and value > 0:
                config[_OPTIONS[key]] = value
            else:
                losses.add(f"The option `{section}.{key}` is not converted.")
    return config
