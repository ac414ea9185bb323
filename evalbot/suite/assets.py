"""The files around the cases: knowledge, prompts, a team's functions, the judge's record."""

import os
import posixpath
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.formats.documents import read_document
from evalbot.formats.globs import find_files, is_leftover
from evalbot.formats.text import NotText, display_path, read_text
from evalbot.suite.config import Config
from evalbot.suite.judge import Calibration
from evalbot.suite.problems import Problems
from evalbot.suite.target import ModelTarget
from evalbot.variables import expand

_PROSE = re.compile(
    r"(?i)\.(md|mdx|markdown|txt|rst|prompty?|j2|jinja2?|njk|liquid|mustache|hbs|tm?pl|template)$"
)
# Results are shared, and a template may be that of a program or of its settings.
_NO_PROMPT = re.compile(
    r"(?i)(^|/)(\.[^./]|site-packages/|requirements|constraints|licen[cs]e|changelog|readme)"
    r"|secret|credential|passw|(?<![a-z])(api)?(keys?|tokens?|env)(?![a-z])"
    r"|\.(py|js|ts|sh|ya?ml|json|toml|ini|conf|cfg|tf|sql|html)\.\w+$"
)
_PROMPT_BYTES = 200_000
_ALL_PROMPTS_BYTES = 1_000_000


def target_files(config: Config, folder: Path) -> list[str]:
    return [name for each in config.target.named_files() for name in _found(each, folder) or ()]


def judge_files(config: Config) -> list[str]:
    paths = (config.judge.record, config.judge.labels) if config.judge else ()
    return [posixpath.normpath(path) for path in paths]


def read_knowledge(
    config: Config, folder: Path, annotations: Collection[str], findings: Problems
) -> dict[str, str]:
    texts, binary = {}, []
    for name in find_files(folder, config.knowledge):
        if name not in annotations and not _is_private(folder / name):
            with findings.gathering():
                try:
                    texts[name] = read_text(folder / name)
                except NotText:
                    binary.append(name)
    if binary:
        others = f", like {len(binary) - 1} more" if binary[1:] else ""
        cause = f"This is not text, so it is left out of the knowledge base{others}."
        fix = f"Exclude such files with a pattern like '!**/*{Path(binary[0]).suffix}'."
        findings.warn(Problem(cause, fix, display_path(folder / binary[0])))
    return texts


def read_prompts(config: Config, folder: Path, others: Collection[str]) -> dict[str, str]:
    """Only shown to people, so one that is too long or unreadable is no error."""
    if config.watch is None:
        near = [name for name in find_files(folder, ["."]) if "prompt" in name.lower()]
    else:
        near = sorted(find_files(folder, config.watch), key=lambda n: "prompt" not in n.lower())
    likely = [name for name in near if _PROSE.search(name) and not _NO_PROMPT.search(name)]
    own = [name for each in _prompts(config) for name in _found(each, folder) or ()]
    texts, room = {}, _ALL_PROMPTS_BYTES
    for name in dict.fromkeys([*own, *likely]):
        with suppress(BadInput, OSError):
            size = (folder / name).stat().st_size
            if (
                name not in others
                and not _is_private(folder / name)
                and size <= min(room, _PROMPT_BYTES)
            ):
                text = read_text(folder / name)
                if "PRIVATE KEY-----" not in text:
                    texts[name], room = text, room - size
    return dict(sorted(texts.items()))


def missing_prompts(config: Config, folder: Path) -> list[str]:
    return [each for each in _prompts(config) if each[0] != "!" and _found(each, folder) == []]


def module_of(call: str, folder: Path) -> str | None:
    """The file behind `module:function`, if it is beside the configuration."""
    module = call.partition(":")[0]
    stem = module.removesuffix(".py") if module.endswith(".py") else module.replace(".", "/")
    names = (f"{root}{stem}{end}" for root in ("", "src/") for end in (".py", "/__init__.py"))
    return next((posixpath.normpath(name) for name in names if (folder / name).is_file()), None)


def read_calibration(config: Config, folder: Path, findings: Problems) -> Calibration | None:
    if config.judge is None or not (path := folder / config.judge.record).exists():
        return None
    try:
        return read_document(path).validate(Calibration)
    except BadInput as error:
        first, fix = error.problems[0], "Delete this file, then run `evalbot calibrate`."
        findings.add(Problem(first.cause, fix, first.file, first.line))
        return None


def _is_private(path: Path) -> bool:
    """What is read here goes into results. `.env` and git's token must not, even by a link."""
    real = path.resolve()
    return is_leftover(path.name) or is_leftover(real.as_posix()) or ".git" in real.parts


def _prompts(config: Config) -> tuple[str, ...]:
    return config.target.prompt if isinstance(config.target, ModelTarget) else ()


def _found(pattern: str, folder: Path) -> list[str] | None:
    """`None` if a variable is missing, which matters only once the bot is called."""
    try:
        return find_files(folder, [expand(pattern, os.environ)])
    except CannotEvaluate:
        return None
