"""Every check on a reply's text, and the reason that it gives."""

import http.server
import threading

import pytest

from evalbot.grading.criteria import patterns
from evalbot.language.sentences import sentences
from tests.support.grading import graded


def accuracy(checks, *replies, **options):
    return graded({"expect": {"accuracy": checks}}, *replies, **options).grades["accuracy"]


def test_a_longer_number_does_not_hold_a_shorter_one():
    found = accuracy({"contains": "5 business days"}, "It takes 15 business days.")
    assert found.passed is False
    assert found.reason == "Expected “5 business days”; the reply says “15 business days”."


def test_reasons_follow_the_language_of_the_suite():
    found = accuracy({"contains": "2 ans"}, "Garantie 12 mois.", config={"language": "fr"})
    assert found.reason.replace("\xa0", " ") == "Attendu : « 2 ans » ; la réponse dit « 12 mois »."


def test_every_item_is_required_and_an_inner_list_is_any_of():
    checks = {"contains": ["2 years", ["receipt", "proof of purchase"]]}
    assert accuracy(checks, "24 months, with your proof of purchase.").passed
    assert accuracy(checks, "24 months.").reason == (
        "Expected “receipt” or “proof of purchase”; the reply does not say it."
    )


def test_facts_are_looked_for_in_every_turn():
    assert accuracy({"contains": ["2 years", "receipt"]}, "Two years.", "Keep the receipt.").passed
    found = accuracy({"not_contains": "48 hours"}, "Not in 2 days.", "Goodbye.")
    assert found.reason == "The reply must not mention “48 hours”, and says “2 days”."


def test_many_failures_stay_short():
    found = accuracy({"contains": [f"word{'s' * n}x" for n in range(30)]}, "Hello.")
    assert found.reason.endswith("28 more checks fail.")
    assert len(found.reason) < 200


@pytest.mark.parametrize("reply", ["", " \n", "\u200b"])
@pytest.mark.parametrize(
    "checks", [{"not_contains": "x"}, {"not_matches": "x"}, {"max_sentences": 2}, {"matches": ".*"}]
)
def test_an_empty_reply_passes_no_check(checks, reply):
    found = accuracy(checks, reply)
    assert (found.passed, found.reason) == (False, "The reply is empty.")


def test_patterns_are_literal():
    assert accuracy({"matches": r"^A-\d{4}$"}, "A-1004").passed
    assert accuracy({"matches": "Reçu"}, "recu").passed is False
    assert accuracy({"not_matches": "five"}, "5").passed
    assert "says “12%”" in accuracy({"not_matches": r"\d+%"}, "Take 12% off.").reason


@pytest.mark.parametrize(
    "checks",
    [
        {"matches": "(a|aa)+$"},
        {"not_matches": "(a|aa)+$"},
        {"json": {"additionalProperties": {"pattern": "(a|aa)+$"}}},
        {"json": {"patternProperties": {"(a|aa)+$": {}}, "additionalProperties": False}},
    ],
)
def test_a_pattern_that_would_hang_is_not_graded(checks, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS", 0.02)
    trap = "a" * 80 + "!"
    assert accuracy(checks, f'{{"{trap}": "{trap}"}}').passed is None


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("M. Dupont a payé 3.5 €. Merci !", 2),
        ("See https://shop.example/a.b?c=1. Then ask Dr. Lee, e.g. by phone.", 2),
        ("It opens at 9 a.m. on Monday. It shuts at 5 p.m. Come early!", 3),
        ("Voir la réf. A-1004, p. 12. « C’est prêt ? » demande-t-il.", 2),
        ("Steps:\n1. Sign in\n2. Open orders.\n\nDone", 4),
        ("A line that is\nwrapped. Well... maybe.", 2),
        ("It comes in size M. Delivery is free.[1] Ask J. K. Martin.", 3),
        ("Tell me. I can help! 😊", 2),
    ],
)
def test_sentences_are_counted_as_a_reader_would(text, count):
    assert len(sentences(text)) == count


def test_each_reply_keeps_to_max_sentences():
    assert accuracy({"max_sentences": 2}, "One. Two.", "Three. Four.").passed
    found = accuracy({"max_sentences": 1}, "One. Two.")
    assert found.reason == "Expected at most 1 sentence; the reply has 2."


@pytest.mark.parametrize(
    ("reply", "passed"),
    [
        ('{"a": 1}', True),
        ('```json\n{"a": 1}\n```', True),
        ('Here it is:\n\n```\n{"a": "```"}\n```\nAnything else?', True),
        ('```json {"a": 1}```', True),
        ("{'a': 1}", False),
        ('{"a": NaN}', False),
        ('Sure: {"a": 1}', False),
        ("[" * 100_000, False),
    ],
    ids=range(8),
)
def test_json_is_read_bare_or_in_a_fence(reply, passed):
    assert accuracy({"json": True}, reply).passed is passed


def test_a_schema_names_the_place_that_breaks_it():
    schema = {"$defs": {"n": {"type": "integer"}}, "properties": {"total": {"$ref": "#/$defs/n"}}}
    assert accuracy({"json": schema}, '{"total": 3}').passed
    assert accuracy({"json": schema}, '{"total": "3"}').reason == (
        'The reply’s JSON breaks the schema at `$.total`: `"3"` is not of type `integer`.'
    )


@pytest.mark.parametrize(
    ("schema", "reply", "why"),
    [
        ({"required": ["id", "total"]}, '{"id": 1}', "il manque la clé `total`."),
        ({"type": ["string", "null"]}, "3", "`3` n’est pas de type `string` ou `null`."),
        ({"enum": ["payé", None]}, "true", 'il faut `"payé"` ou `null`, et non `true`.'),
        ({"pattern": "^A"}, '"B"', '`"B"` ne correspond pas au motif `^A`.'),
        ({"type": "strnig"}, "3", '`$.type` ne peut pas valoir `"strnig"`.'),
    ],
)
def test_the_usual_faults_of_a_schema_are_told_in_french(schema, reply, why):
    assert accuracy({"json": schema}, reply, config={"language": "fr"}).reason.endswith(why)


def test_key_patterns_and_an_older_draft_still_apply():
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "patternProperties": {"^n_": {"type": "integer"}, "^(a+)+$": {"$ref": "#"}},
        "additionalProperties": False,
    }
    replies = ('{"n_1": 1, "a": {}}', '{"a": {"n_1": "x"}}', '{"' + "a" * 40 + '!": 1}')
    assert [accuracy({"json": schema}, each).passed for each in replies] == [True, False, False]


@pytest.mark.parametrize("schema", [{"type": "strnig"}, {"$ref": "#"}, {"$ref": "#/nowhere"}])
def test_a_broken_schema_is_not_graded(schema):
    assert accuracy({"json": schema}, "{}").passed is None


def test_a_schemas_pattern_that_would_fill_the_memory_is_never_compiled():
    assert accuracy({"json": {"pattern": "((a{1000}){1000}){1000}"}}, '"a"').passed is None


def test_a_remote_reference_is_never_fetched():
    asked = []

    class Schemas(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Schemas) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        found = accuracy({"json": {"$ref": f"http://127.0.0.1:{server.server_port}/s.json"}}, "{}")
        server.shutdown()
    assert (found.passed, asked) == (None, [])


def test_one_of_is_about_the_whole_of_the_last_reply():
    assert accuracy({"one_of": ["yes", "no"]}, "Which order?", "**Yes.**").passed
    assert accuracy({"one_of": ["yes", "no"]}, "Yes, or no.").passed is False


@pytest.mark.parametrize(
    ("reply", "passed"),
    [
        ({"text": "I will look.", "category": "Billing"}, True),
        ({"text": "", "category": "billing"}, True),
        ({"text": "billing", "category": "sales"}, False),
        ('```json\n{"category": "billing"}\n```', True),
        ("Billing.", True),
        ("Not billing.", False),
        ('["billing", "sales"]', False),
    ],
)
def test_the_category_is_the_field_the_key_or_the_text(reply, passed):
    assert accuracy({"category": "billing"}, reply).passed is passed
