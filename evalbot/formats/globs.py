"""Paths that people write as files, folders or globs."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from evalbot.errors import BadInput, Problem

SKIPPED = frozenset({".git", "__pycache__", "node_modules", ".venv", ".evalbot"})
_WILD = re.compile(r"[*?\[{]")


def find_files(folder: Path, patterns: Iterable[str]) -> list[str]:
    """Sorted, relative to `folder`, with forward slashes."""
    patterns = tuple(_relative(pattern, folder) for pattern in patterns)
    wanted = (_clean(pattern) for pattern in patterns if not pattern.startswith("!"))
    near = {path for pattern in wanted for path in _candidates(folder, pattern)}
    return sorted(path for path in near if matches(path, patterns))


def matches(path: str, patterns: Iterable[str]) -> bool:
    """A pattern covers all that is under a folder it names. One that starts with `!` excludes."""
    found = False
    for pattern in patterns:
        if pattern.startswith("!"):
            if _matcher(pattern[1:])(path):
                return False
        elif not found:
            found = _matcher(pattern)(path)
    return found


def is_leftover(path: str) -> bool:
    """A hidden file, or what an editor, Excel or an unzipping leaves beside the real one."""
    name = posixpath.basename(path)
    return name.startswith((".", "~$")) or name.endswith("~") or "_checkpoints/" in path


def _clean(pattern: str) -> str:
    return posixpath.normpath(pattern.replace("\\", "/"))


def _relative(pattern: str, folder: Path) -> str:
    return os.path.relpath(pattern, folder) if Path(pattern).is_absolute() else pattern


@lru_cache(maxsize=1024)
def _matcher(written: str) -> Callable[[str], bool]:
    pattern = _clean(written)
    plain = pattern.removesuffix("/**")
    if plain in (".", "**"):
        return lambda path: not path.startswith("../")

    def literally(path: str) -> bool:
        return path == plain or path.startswith(f"{plain}/")

    if not _WILD.search(plain):
        return literally

    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.BRACE | glob.FORCEUNIX
    try:
        wild = glob.compile([pattern, f"{pattern}/**"], flags=flags)
    except Exception as error:  # wcmatch keeps the class of its limit's error private
        raise BadInput(Problem(f"`{written}` is no usable pattern: {error}.")) from None
    return lambda path: literally(path) or wild.match(path)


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
