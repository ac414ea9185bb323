"""A placeholder that is misspelt in one language crashes only that language's report."""

from string import Formatter

import pytest
import yaml

from tests.support.project import ROOT

CATALOGUES = sorted((ROOT / "templates" / "messages").glob("*.yml"))
# Here `n` only chooses a word's form, which one of the two languages does not need.
AGREES_IN_ONE_LANGUAGE = {
    "comment.title_would_block",
    "evidence.ungrounded",
    "reading.rose",
    "reading.fell",
}


def fields(text):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]


def placeholders(text):
    """Every value that a text needs, inside its plural forms too."""
    found = fields(text)
    return {name for name, _ in found}.union(*(placeholders(spec) for _, spec in found))


def messages(path):
    return yaml.load(path.read_text(encoding="utf-8"), yaml.CBaseLoader)


def test_the_messages_and_their_placeholders_are_found():
    assert "comment.yml" in [path.name for path in CATALOGUES]
    assert placeholders("{{no}} {who} {n:has one|has {count}}") == {"who", "n", "count"}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.name)
def test_both_languages_have_the_same_placeholders(path):
    differing = {
        f"{path.stem}.{key}": names
        for key, message in messages(path).items()
        if (names := placeholders(message["en"]) ^ placeholders(message["fr"]))
    }
    allowed = [key for key in AGREES_IN_ONE_LANGUAGE if key.startswith(f"{path.stem}.")]
    assert differing == {key: {"n"} for key in allowed}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.name)
def test_a_plural_has_two_forms(path):
    wrong = [
        (key, language)
        for key, message in messages(path).items()
        for language, text in message.items()
        if any(spec.count("|") > 1 for _, spec in fields(text))
    ]
    assert wrong == []
