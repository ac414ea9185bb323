"""A placeholder that is misspelt in one language crashes only that language's report."""

import ast
from string import Formatter

import pytest
import yaml

from tests.support.project import ROOT


def messages(language):
    text = (ROOT / "templates" / "messages" / f"{language}.yml").read_bytes()
    topics = yaml.load(text, yaml.CBaseLoader)
    return {f"{topic}.{key}": each for topic in topics for key, each in topics[topic].items()}


ENGLISH, FRENCH = messages("en"), messages("fr")


def fields(text):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]


def shown(text):
    """The values that a text prints. One language may need a plural where the other does not."""
    found = fields(text)
    printed = {name for name, spec in found if "|" not in spec}
    return printed.union(*(shown(spec) for _, spec in found))


def placeholders(text):
    """Every value that a text needs, inside its plural forms too."""
    found = fields(text)
    return {name for name, _ in found}.union(*(placeholders(spec) for _, spec in found))


def test_placeholders_are_found():
    assert placeholders("{{no}} {who} {n:has one|has {count}}") == {"who", "n", "count"}


def test_both_languages_have_the_same_messages_in_the_same_order():
    assert list(ENGLISH) == list(FRENCH)


def test_both_languages_print_the_same_values():
    assert [key for key, text in ENGLISH.items() if shown(text) != shown(FRENCH[key])] == []


@pytest.mark.parametrize("catalogue", [ENGLISH, FRENCH], ids=["en", "fr"])
def test_a_plural_has_two_forms(catalogue):
    specs = ((key, spec) for key, text in catalogue.items() for _, spec in fields(text))
    assert [key for key, spec in specs if spec.count("|") > 1] == []


def calls_of_say():
    """Each `say("topic.key", ...)` of the source, whose path may be too rare for a test."""
    for path in sorted((ROOT / "evalbot").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "say":
                given = {each.arg for each in node.keywords}
                if node.args and isinstance(node.args[0], ast.Constant):
                    yield f"{path.name}:{node.lineno}", node.args[0].value, given


def test_every_message_that_the_code_names_exists_and_is_given_its_values():
    known = {key: placeholders(text) | placeholders(FRENCH[key]) for key, text in ENGLISH.items()}
    calls = list(calls_of_say())
    assert len(calls) > 300
    wrong = [
        (place, key)
        for place, key, given in calls
        if key not in known or not (None in given or known[key] <= given)
    ]
    assert wrong == []
