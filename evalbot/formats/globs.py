"""Paths that people write as files, folders or globs."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.messages import say

SKIPPED = frozenset({".git", "__pycache__", "node_modules", ".venv", ".evalbot"})
_WILD = re.compile(r"[*?\[{]")


def find_files(folder: Path, patterns: Iterable[str]) -> list[str]:
    """Sorted, relative to `folder`, with forward slashes."""
    patterns = tuple(_relative(pattern, folder) for pattern in patterns)
    wanted = (_clean(pattern) for pattern in patterns if not pattern.startswith("!"))
    near = {path for pattern in wanted for path in _candidates(folder, pattern)}
    return sorted(filter(matcher(patterns), near))


def matches(path: str, patterns: Iterable[str]) -> bool:
    return matcher(tuple(patterns))(path)


@lru_cache(maxsize=256)
def matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """A pattern covers all that is under a folder it names. One that starts with `!` excludes."""
    wanted = _any_of(pattern for pattern in patterns if not pattern.startswith("!"))
    excluded = _any_of(pattern[1:] for pattern in patterns if pattern.startswith("!"))
    return lambda path: wanted(path) and not excluded(path)


def is_leftover(path: str) -> bool:
    """A hidden file, or what an editor, Excel or an unzipping leaves beside the real one."""
    name = posixpath.basename(path)
    return name.startswith((".", "~$")) or name.endswith("~") or "_checkpoints/" in path


def _clean(pattern: str) -> str:
    return posixpath.normpath(pattern.replace("\\", "/"))


def _relative(pattern: str, folder: Path) -> str:
    return os.path.relpath(pattern, folder) if Path(pattern).is_absolute() else pattern


def _any_of(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Plain names are looked up, not tried one by one: a suite lists each of its files."""
    plain = {pattern: _clean(pattern).removesuffix("/**") for pattern in patterns}
    names = set(plain.values())
    everything = not names.isdisjoint((".", "**"))
    wild = [_glob(each) for each, name in plain.items() if name != "**" and _WILD.search(name)]
    return lambda path: (
        (everything and not path.startswith("../"))
        or not names.isdisjoint(accumulate(path.split("/"), "{}/{}".format))
        or any(match(path) for match in wild)
    )


@lru_cache(maxsize=1024)
def _glob(written: str) -> Callable[[str], bool]:
    from wcmatch import glob

    pattern = _clean(written)
    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.BRACE | glob.FORCEUNIX
    try:
        return glob.compile([pattern, f"{pattern}/**"], flags=flags).match
    except Exception:  # wcmatch keeps the class of its limit's error private
        raise BadInput(Problem(say("settings.bad_glob", pattern=written))) from None


def _candidates(folder: Path, pattern: str) -> Iterator[str]:
    """Every file under the part of the pattern that has no wildcard."""
    wild = _WILD.search(pattern)
    start = posixpath.dirname(pattern[: wild.start()]) if wild else pattern
    # Unlike `Path`'s, these answer no for a word of a command that is too long to be a path.
    if os.path.isfile(folder / start):  # noqa: PTH113
        yield start
    elif os.path.isdir(folder / start):  # noqa: PTH112
        prefix = "" if start in ("", ".") else f"{start}/"
        yield from _walk(str((folder / start).resolve()), prefix, ())


def _walk(folder: str, prefix: str, above: tuple[str, ...]) -> Iterator[str]:
    """Links are followed, unless they lead back to a folder that is being read."""
    if any(f"{each}{os.sep}".startswith(folder.rstrip(os.sep) + os.sep) for each in above):
        return
    try:
        entries = [entry for entry in os.scandir(folder) if entry.name not in SKIPPED]
    except PermissionError:  # as git does, for instance with a container's volume
        return
    for entry in entries:
        item = Path(os.path.realpath(entry)) if entry.is_symlink() else entry
        if item.is_file():
            yield prefix + entry.name
        elif item.is_dir():
            yield from _walk(os.fspath(item), f"{prefix}{entry.name}/", (*above, folder))
