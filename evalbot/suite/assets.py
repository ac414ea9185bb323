"""The files around the cases: knowledge, prompts, a team's functions, the judge's record."""

import os
import posixpath
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.formats.documents import read_document
from evalbot.formats.globs import find_files, is_leftover
from evalbot.formats.pages import Unread, read_page
from evalbot.formats.text import NotText, display_path, read_text
from evalbot.messages import say
from evalbot.suite.config import Config
from evalbot.suite.judge import Calibration
from evalbot.suite.problems import Problems
from evalbot.suite.target import ModelTarget, files_of_module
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


def own_files(config: Config, folder: Path) -> list[str]:
    """Those that the configuration names for evalbot itself, not for the bot."""
    judge = (config.judge.record, config.judge.labels) if config.judge else ()
    name = config.report.template
    template = [os.path.relpath(folder / name, folder)] if name else []
    return [*map(posixpath.normpath, judge), *template]


def read_texts(
    folder: Path,
    patterns: Iterable[str],
    encoding: str | None = None,
    others: Collection[str] = (),
    problems: Problems | None = None,
) -> dict[str, str]:
    """As Markdown, without `others` and hidden files. What cannot be read goes to `problems`."""
    texts, binary, problems = {}, [], problems or Problems()
    for name in find_files(folder, patterns):
        if name not in others and not is_private(folder / name):
            with problems.gathering():
                try:
                    texts[name] = read_page(folder / name, encoding)
                except Unread as error:
                    texts[name] = error.text
                    problems.warn(error.problems[0])
                except NotText:
                    binary.append(name)
    if binary:
        key = "files.several_not_text" if binary[1:] else "files.one_not_text"
        cause = say(key, n=len(binary) - 1)
        fix = say("files.exclude", suffix=Path(binary[0]).suffix)
        problems.warn(Problem(cause, fix, display_path(folder / binary[0])))
    return texts


def read_prompts(
    config: Config, folder: Path, others: Collection[str], environ: Mapping[str, str]
) -> dict[str, str]:
    """Only shown to people, so one that is too long or unreadable is no error."""
    if config.watch is None:
        near = [name for name in find_files(folder, ["."]) if "prompt" in name.lower()]
    else:
        near = sorted(find_files(folder, config.watch), key=lambda n: "prompt" not in n.lower())
    likely = [name for name in near if _PROSE.search(name) and not _NO_PROMPT.search(name)]
    own = files_named(prompt_patterns(config), folder, environ)
    texts, room = {}, _ALL_PROMPTS_BYTES
    for name in dict.fromkeys([*own, *likely]):
        with suppress(BadInput, OSError):
            size = (folder / name).stat().st_size
            fits = size <= min(room, _PROMPT_BYTES)
            if fits and name not in others and not is_private(folder / name):
                text = read_text(folder / name, config.encoding)
                if "PRIVATE KEY-----" not in text:
                    texts[name], room = text, room - size
    return dict(sorted(texts.items()))


def module_of(call: str, folder: Path) -> str | None:
    """The file behind `module:function`, if it is beside the configuration."""
    module = call.partition(":")[0]
    names = [*files_of_module(module), f"src/{module}"]
    return next((posixpath.normpath(name) for name in names if (folder / name).is_file()), None)


def read_calibration(config: Config, folder: Path, problems: Problems) -> Calibration | None:
    if config.judge is None or not (path := folder / config.judge.record).exists():
        return None
    try:
        return read_document(path).validate(Calibration)
    except BadInput as error:
        first, fix = error.problems[0], say("files.recalibrate")
        problems.add(Problem(first.cause, fix, first.file, first.line))
        return None


def is_private(path: Path) -> bool:
    """What is read here goes into results. `.env` and git's token must not, even by a link."""
    real = path.resolve()
    return is_leftover(path.name) or is_leftover(real.as_posix()) or ".git" in real.parts


def prompt_patterns(config: Config) -> tuple[str, ...]:
    return config.target.prompt if isinstance(config.target, ModelTarget) else ()


def files_named(patterns: Iterable[str], folder: Path, environ: Mapping[str, str]) -> list[str]:
    return [name for each in patterns for name in files_matching(each, folder, environ) or ()]


def files_matching(pattern: str, folder: Path, environ: Mapping[str, str]) -> list[str] | None:
    """`None` if a variable is missing, which matters only once the bot is called."""
    try:
        return find_files(folder, [expand(pattern, environ)])
    except CannotEvaluate:
        return None
