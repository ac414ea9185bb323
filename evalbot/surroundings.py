"""What shapes a bot beside its files, and which a pull request could lend to main."""

import re
import shlex
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import yaml

from evalbot import keys
from evalbot.secrets import Scrubber, bot_environment, names_a_secret
from evalbot.values import Json

DEPENDENCIES = re.compile(
    r"(^|/)((requirements|constraints)[^/]*(/[^/]+)?\.(txt|in)|[^/]+\.lockb?|[^/]+-lock\.\w+"
    r"|package\.json|pyproject\.toml|setup\.(py|cfg)|Pipfile|Gemfile|go\.(mod|sum)|pom\.xml"
    r"|build\.gradle(\.kts)?|Cargo\.toml|composer\.json|environment\.ya?ml|[^/]+\.csproj)$"
)
_OF_THE_JOB = re.compile(
    r"(GITHUB|RUNNER|GIT|EVALBOT|LC|XDG|SSH|PYTEST)_.*|.*PATH|(OLD)?PWD|HOME|HOSTNAME|USER|SHELL"
    r"|SHLVL|TERM|LANG|CI|PORT|_|(.*_)?(SHA|COMMIT|BRANCH|REF|TIMESTAMP|(RUN|BUILD|JOB)_\w+)"
)
_READ_BY_LIBRARIES = re.compile(r"MODEL|DEPLOYMENT|BASE_URL|API_BASE")
_ASSIGNMENT = re.compile(r"(?:export\s+)?([A-Za-z_]\w*)=(.*)")
_NOT_LOADED = re.compile(r"\.(md|mdx|rst|html?|example|sample|template)$")
_COMMON = re.compile(r"\d{1,2}|true|false|yes|no|on|off", re.I)
_INERT = {"name", "on", "permissions", "concurrency", "timeout-minutes", "run-name"}
_MAX_BYTES = 1_000_000


def text_of(path: Path) -> str:
    """Empty for a file that is missing, or too large to hold settings."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= _MAX_BYTES:
            return path.read_text(encoding="utf-8", errors="replace")
    return ""


def names_in(files: Iterable[Path]) -> set[str]:
    """Every word that could name a variable."""
    return {word for path in files for word in re.findall(r"[A-Z][A-Z0-9_]+", text_of(path))}


def is_setting(name: str, named: set[str]) -> bool:
    may_be_read = name in named or bool(_READ_BY_LIBRARIES.search(name))
    return may_be_read and not (_OF_THE_JOB.fullmatch(name) or names_a_secret(name))


def digests(environ: Mapping[str, str], named: set[str], workflow: str) -> dict[str, str]:
    """Of the variables that the bot may read, less secrets, paths and what names this job."""
    secrets, hidden = Scrubber(environ), re.findall(r"(\w+)\s*[:=].*\bsecrets\.", workflow)
    marks = [environ.get("GITHUB_SHA", "")[:7], environ.get("GITHUB_RUN_ID", "")]
    return {
        name: keys.setting(re.sub(r"(localhost|127\.0\.0\.1):\d+", "localhost", value))
        for name, value in sorted(bot_environment(environ).items())
        if is_setting(name, named) and value and not value.startswith("/")
        if not (name in hidden or secrets.finds(value) or any(m and m in value for m in marks))
    }


def mains_environment(
    environ: Mapping[str, str], edits: Mapping[str, tuple[str, str]], workflow: str
) -> tuple[dict[str, str], dict[str, str]]:
    """With main's own values where they can be known; and the file of each one in doubt.

    `edits` holds each changed file's text on main, then in the pull request.
    """
    own, doubts = dict(environ), {}
    for path, (before, after) in edits.items():
        if _NOT_LOADED.search(path):
            continue
        old, new = _assignments(before), _assignments(after)
        if old is not None and new is not None:
            held = {name for name, value in new.items() if environ.get(name) in _readings(value)}
            loaded = held or ("GITHUB_ENV" in workflow and Path(path).name in workflow)
            for name in (name for name in old | new if old.get(name) != new.get(name)):
                if name in held and name not in old:
                    own.pop(name, None)
                elif name in held or (loaded and name not in new and name not in environ):
                    raw = name in held and environ[name] == new[name] != _readings(new[name])[-1]
                    own[name] = _readings(old[name])[0 if raw else -1]
                    if re.search(r"[$`]", old[name]):  # only a shell could tell
                        doubts[name] = path
                elif name in environ and re.search(r"[$`]", new.get(name, "")):
                    doubts[name] = path
        else:
            added = _values(after) - _values(before)
            for name in (name for name, value in environ.items() if value.strip() in added):
                if not _COMMON.fullmatch(environ[name]) or name.lower() in (path + after).lower():
                    doubts[name] = path
    return own, doubts


def steps_of(workflow: str) -> Json:
    """What a workflow does, less its triggers, its secrets and the versions of its actions."""

    def essence(node: Json) -> Json:
        if isinstance(node, list):
            return list(map(essence, node))
        if not isinstance(node, dict):
            return node
        kept = {
            key: str(value).partition("@")[0] if key == "uses" else essence(value)
            for key, value in node.items()
            if key not in _INERT
            if key == "run" or not (isinstance(value, str) and "secrets." in value)
        }
        return {key: value for key, value in kept.items() if value != {}}

    try:
        return essence(yaml.load(workflow, yaml.CBaseLoader))
    except (yaml.YAMLError, RecursionError):
        return workflow


def _assignments(text: str) -> dict[str, str] | None:
    """`None` unless it is a file of variables and nothing else."""
    lines = (line.strip() for line in text.splitlines())
    found = [_ASSIGNMENT.fullmatch(line) for line in lines if line and line[0] != "#"]
    return {each[1]: each[2] for each in found if each} if all(found) else None


def _readings(value: str) -> list[str]:
    """As `$GITHUB_ENV` takes it, then as a shell does."""
    try:
        return [value, " ".join(shlex.split(value, comments=True))]
    except ValueError:
        return [value]


def _values(text: str) -> set[str]:
    """What a step could pick out of a file: all of it, a line, or the value of a key."""
    pairs = re.findall(r"""[:=][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s,;{}\[\]"']+))""", text)
    return {each.strip() for each in (text, *text.splitlines(), *map("".join, pairs))} - {""}
