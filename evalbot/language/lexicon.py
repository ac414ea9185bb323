"""The words of each language, apart from the grammar that uses them.

`words("refusals.sorry")` reads the key `sorry`, under `refusals`, of every language's lexicon.
"""

from functools import cache
from typing import get_args

import yaml

from evalbot.messages import Language
from evalbot.resources import TEMPLATES
from evalbot.values import Json

LANGUAGES: tuple[Language, ...] = get_args(Language)


def entry(key: str, language: Language) -> Json:
    """As written, all in text: a list, a mapping, or `None` if that language lacks it."""
    topic, _, name = key.partition(".")
    return _lexicon(language)[topic].get(name)


def words(key: str, *languages: Language) -> tuple[str, ...]:
    """A list's items, or a text's words, in every language unless some are named."""
    found = filter(None, (entry(key, language) for language in languages or LANGUAGES))
    return tuple(
        word for each in found for word in (each.split() if isinstance(each, str) else each)
    )


def table(key: str, *languages: Language) -> dict[str, Json]:
    """The languages' mappings as one. What both give for a key is put end to end."""
    merged: dict[str, Json] = {}
    for language in languages or LANGUAGES:
        for name, value in (entry(key, language) or {}).items():
            joint = " " if isinstance(value, str) else []
            merged[name] = merged[name] + joint + value if name in merged else value
    return merged


@cache
def _lexicon(language: Language) -> dict[str, dict[str, Json]]:
    path = TEMPLATES / "lexicons" / f"{language}.yml"
    return dict(yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader))
