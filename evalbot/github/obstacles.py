"""Why the base commit, run in this job, would not be main, and so could excuse a new error."""

from collections.abc import Iterator
from pathlib import Path

import yaml

from evalbot.result import Note, note
from evalbot.values import Json
from evalbot.version import Version


def obstacles(base: Version, head: Version) -> Iterator[Note]:
    for name in (name for name, sha in base.files.items() if sha != head.files.get(name)):
        with (base.folder / name).open("rb") as file:
            if file.read(24) == b"version https://git-lfs.":
                yield note("github.base_in_lfs", file=name)
        # Main would run with the pull request's `env`, such as its choice of model.
        if name in head.workflows:
            changed = _variables(base.folder / name) ^ _variables(head.folder / name)
            if changed:
                yield note("github.base_other_env", variable=min(changed)[0])


def _variables(workflow: Path) -> set[tuple[str, str]]:
    """Whatever an `env` sets. A new secret makes no other bot."""
    try:
        document = yaml.load(workflow.read_bytes(), yaml.CBaseLoader)
    except (OSError, yaml.YAMLError):
        return set()
    return {(name, value) for name, value in _envs(document) if "secrets." not in value}


def _envs(node: Json) -> Iterator[tuple[str, str]]:
    if isinstance(node, dict):
        if isinstance(node.get("env"), dict):
            yield from ((name, str(value)) for name, value in node["env"].items())
        node = list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from _envs(inner)
