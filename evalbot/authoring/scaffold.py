"""The text of a new configuration and of its workflow."""

import re
from collections.abc import Mapping

from evalbot.messages import Say
from evalbot.resources import TEMPLATES
from evalbot.suite.variables import variables_in
from evalbot.suite.writing import to_yaml
from evalbot.values import Json

_COMMENTED = ("watch", "knowledge", "target", "tools")


def config_text(config: Mapping[str, Json], say: Say) -> str:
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
