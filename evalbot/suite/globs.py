"""Paths that people write as files, folders or globs."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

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
    wild = glob.compile([pattern, f"{pattern}/**"], flags=flags)
    return lambda path: literally(path) or wild.match(path)


def _candidates(folder: Path, pattern: str) -> Iterator[str]:
    """Every file under the part of the pattern that has no wildcard."""
    wild = _WILD.search(pattern)
    start = posixpath.dirname(pattern[: wild.start()]) if wild else pattern
    if (folder / start).is_file():
        yield start
    elif (folder / start).is_dir():
        yield from _walk(folder / start, "" if start in ("", ".") else f"{start}/", ())


def _walk(folder: Path, prefix: str, above: tuple[Path, ...]) -> Iterator[str]:
    real = folder.resolve()
    if any(each.is_relative_to(real) for each in above):  # a link that leads back up
        return
    with os.scandir(folder) as listing:
        entries = [entry for entry in listing if entry.name not in SKIPPED]
    for entry in entries:
        # Unlike the entry's own methods, these answer no for a link that points at itself.
        if Path(entry).is_file():
            yield prefix + entry.name
        elif Path(entry).is_dir():
            yield from _walk(Path(entry), f"{prefix}{entry.name}/", (*above, real))
