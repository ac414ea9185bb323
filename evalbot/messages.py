"""What evalbot says to people, in English or French.

`say("gate.floor", …)` reads `floor` under `gate` in `templates/messages/en.yml` or `fr.yml`.
Messages are Python format strings, in which `{n:error|errors}` chooses a word by the number `n`,
`{n:,}` writes a number as the language does, and `{name:tool}` names a tool.

A report or a grade has a `Translator` for its suite's language. Errors and logs arise where no
suite is at hand: they use `say`, which follows the language that the entry point chose.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from errno import errorcode
from functools import cache
from string import Formatter
from typing import Any, Literal

import yaml

from evalbot.resources import TEMPLATES

Language = Literal["en", "fr"]

_spoken: ContextVar[Language] = ContextVar("language", default="en")


class Translator(Formatter):
    def __init__(self, language: Language | None = None, names: Mapping[str, str] = {}) -> None:
        self._language = language
        self.names = names
        """What a team calls its tools and criteria."""

    @property
    def language(self) -> Language:
        return self._language or _spoken.get()

    def __call__(self, key: str, /, **values: object) -> str:
        topic, _, name = key.partition(".")
        text = _catalogue(self.language)[topic][name]
        # Every grade has a reason, and the built-in formatter is much quicker.
        plain = "|" not in text and ":tool}" not in text and ":," not in text
        return text.format_map(values) if plain else self.vformat(text, (), values)

    def name(self, topic: str, word: str, otherwise: str = "", /, **values: object) -> str:
        """Translate one of evalbot's own names. A team's stays as it is, or gives `otherwise`."""
        if topic == "criterion" and word in self.names:
            return self.names[word]
        known = word in _catalogue(self.language)[topic]
        return self(f"{topic}.{word}", **values) if known else otherwise or word

    def tool(self, tool: str) -> str:
        """Its own name always shows, so that a display name cannot disguise it."""
        name = self.names.get(tool)
        return self("grading.named_tool", name=name, tool=tool) if name else f"`{tool}`"

    def number(self, value: float, decimals: int = 0) -> str:
        english = f"{value:,.{decimals}f}"
        french = english.replace(",", "\u202f").replace(".", ",")
        return french if self.language == "fr" else english

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "tool":
            return self.tool(value)
        if format_spec == ",":
            return self.number(value)
        if "|" not in format_spec:
            return format(value, format_spec)
        one, many = format_spec.split("|")
        singular = value == 1 or (value == 0 and self.language == "fr")
        return one if singular else many


say = Translator()


def os_reason(error: OSError) -> str:
    """Why the system refused, to follow a colon. It has no full stop."""
    return say.name("errno", errorcode.get(error.errno or 0, ""), error.strerror or str(error))


def speak(language: Language) -> None:
    """From now on, for a process that does one job."""
    _spoken.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def _catalogue(language: Language) -> dict[str, dict[str, str]]:
    text = (TEMPLATES / "messages" / f"{language}.yml").read_bytes()
    catalogue: dict[str, dict[str, str]] = yaml.load(text, Loader=yaml.CBaseLoader)
    return catalogue


Say = Translator  # its name in 1.0
