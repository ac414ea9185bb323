"""Writing that can lose nothing of what a team already has."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from evalbot.suite.case_files import SUFFIXES
from evalbot.suite.globs import matches


def create(path: Path, content: bytes) -> bool:
    """False if something is there already, even a broken link."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True


def place_for(folder: Path, patterns: Sequence[str], name: str, suffix: str) -> Path | None:
    """Where `cases` would take in a file of that name, if they name a folder or a glob."""
    places = _places(folder, patterns, name, suffix)
    return next((folder / place for place in places if matches(place, patterns)), None)


def _places(folder: Path, patterns: Sequence[str], name: str, suffix: str) -> Iterator[str]:
    for pattern in patterns:
        path = PurePosixPath(pattern.replace("\\", "/"))
        if pattern.startswith("!") or ("*" not in pattern and path.suffix.lower() in SUFFIXES):
            continue
        above = PurePosixPath(*(part for part in path.parent.parts if part != "**"))
        if "*" not in pattern:
            places = [path / f"{name}{suffix}"]
        else:
            named = path.name.replace("**", "*").replace("*", name, 1)
            places = [above / f"{name}{suffix}", above / named, above / f"{name}.yaml"]
        for place in places:
            usable = place.suffix.lower() in SUFFIXES and "*" not in str(place)
            if usable and not (folder / place.parent).is_file():
                yield str(place)
