"""The text of a new configuration and of its workflow, written so that nothing is lost."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from evalbot.formats.globs import matches
from evalbot.messages import Translator
from evalbot.resources import TEMPLATES
from evalbot.suite.case_files import SUFFIXES
from evalbot.suite.writing import to_yaml
from evalbot.values import Json
from evalbot.variables import variables_in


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


_COMMENTED = ("watch", "knowledge", "target", "tools")


def config_text(config: Mapping[str, Json], say: Translator) -> str:
    """Each section that calls for a decision says which."""
    parts = []
    for key, value in config.items():
        comment = f"\n# {say(f'init.about_{key}')}\n" if key in _COMMENTED else ""
        parts.append(comment + to_yaml({key: value}))
    return f"{''.join(parts).lstrip()}\n# {say('init.about_public')}\npublic: []\n"


def secrets_of(*sections: Mapping[str, Json]) -> list[str]:
    """The variables that a target or a judge cannot do without."""
    names: set[str] = set()
    for section in sections:
        optional = re.findall(r"\$\{(\w+):-", str(section))
        names |= variables_in(dict(section)) - {*optional, "PORT"}
        if section.get("type") in ("openai", "anthropic") and not section.get("api_key"):
            names.add(f"{section['type'].upper()}_API_KEY")
    return sorted(names)


def workflow_text(branch: str, config: str, secrets: list[str]) -> str:
    """`config` is relative to the root of the repository."""
    text = (TEMPLATES / "init" / "workflow.yml").read_text(encoding="utf-8")
    lines = [text.replace("branches: [main]\n", to_yaml({"branches": [branch]})).rstrip()]
    if config != "evalbot.yml":
        lines += ["        with:", f"          {to_yaml({'config': config}).rstrip()}"]
    if secrets:
        lines += ["        env:", *(f"          {n}: ${{{{ secrets.{n} }}}}" for n in secrets)]
    return "\n".join(lines) + "\n"
