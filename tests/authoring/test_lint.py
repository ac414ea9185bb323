import datetime
import re

import pytest

from evalbot.lint.health import examine
from evalbot.lint.notes import edit_notes, tool_notes, unnamed_tools
from evalbot.messages import Translator
from evalbot.suite.load import load_suite
from evalbot.trace import Call, Exchange, Reply, Trace
from tests.support.project import ROOT, WORKED_EXAMPLE, Project

TODAY = datetime.date(2026, 6, 1)
RETURNS = """\
# Returns

## Delays

You have 30 days to return an item, with its receipt.

## Refunds

Refunds take 10 business days.
"""
DELAYS = {"sources": ["kb/returns.md#delays"]}


def case(contains=("30 days",), expect=(), **fields):
    checks = {"accuracy": {"contains": list(contains)}, "evidence": DELAYS} | dict(expect)
    checks = {name: each for name, each in checks.items() if each is not None}
    return {"id": "c1", "input": "How long do I have to send it back?", "expect": checks} | fields


@pytest.fixture
def make(tmp_path):
    def make(*cases, kb=RETURNS, prompt="Be brief.", **settings):
        config = {
            "cases": "cases.json",
            "knowledge": "kb",
            "target": {"type": "command", "run": "false"},
            "tools": {"read": ["get_*"], "escalate": ["handoff"]},
        }
        files = {"cases.json": list(cases), "kb/returns.md": kb, "prompts/system.md": prompt}
        Project(tmp_path, {"evalbot.yml": config | settings, **files})
        return load_suite(tmp_path / "evalbot.yml")

    return make


def health(suite):
    return examine(suite, TODAY, Translator("en"))


def kinds(suite):
    """Faults in capitals. Every diagnostic must also have its words, in both languages."""
    diagnostics = health(suite).diagnostics
    for each in diagnostics:
        assert all(
            Translator(language)(f"lint.{each.kind}", **each.values) for language in ("en", "fr")
        )
    return [each.kind.upper() if each.fault else each.kind for each in diagnostics]


def only(**expect):
    return {"accuracy": None, "evidence": None} | expect


def example(reply, verdict):
    return [{"reply": reply, "verdict": verdict}]


def forbidding(*phrases, **checks):
    return {"accuracy": {"not_contains": list(phrases), **checks}}


CALL = {"action": {"calls": ["get_order"]}}
PAGE = {"evidence": {"sources": ["kb/returns.md"]}}


@pytest.mark.parametrize(
    ("written", "found"),
    [
        (case(), []),
        (case(["thirty days"]), []),
        (case([["one month", "30 days"]]), []),
        (case(["30 jours"]), []),
        (case(["14 days"]), ["FACT_CHANGED"]),
        (case(["10 business days"]), ["FACT_GONE"]),
        (case(["€5"]), ["FACT_GONE"]),
        (case(["proof of purchase"]), ["words_gone"]),
        (case(["one of our advisors"]), ["words_gone"]),
        (case(["A-12"], input="Can I return A-12?"), []),
        (case(["12 March"], state={"order": {"date": "12 March"}}), []),
        (case(["Gold 5"], context={"tier": "Gold 5"}), []),
        (case(["3 days"], CALL), []),
        (case(["advisor"], {"escalation": True}), []),
        (case(["14 days"], {"evidence": None}), []),
        (case(expect=forbidding("30 days")), ["FORBIDDEN_IN_SOURCE"]),
        (case(expect=forbidding("10 business days", contains=["30 days"])), []),
        (
            case(expect=forbidding("10 business days", contains=["30 days"]) | PAGE),
            ["forbidden_nearby"],
        ),
    ],
)
def test_stale_facts(make, written, found):
    assert kinds(make(written)) == found


@pytest.mark.parametrize(
    ("rule", "current", "found"),
    [
        ("returns@2026-03", "2026-03", []),
        ("returns@2026-03", "2026-11", ["OLD_RULE"]),
        ("returns@2026-11", "2026-03", []),
        ("returns@1.9", "1.10", ["OLD_RULE"]),
        ("returns@v2", "2", []),
        ("returns", "2", ["rule_without_version"]),
        ("retruns@2", "2", ["undeclared_rule"]),
    ],
)
def test_rule_versions(make, rule, current, found):
    assert kinds(make(case(rule=rule), rules={"returns": current})) == found


def test_reviews(make):
    def reviewed(date, *by):
        return case(critical=["accuracy"], reviewed={"date": date, "by": by})

    two = {"critical_reviewers": 2}
    assert kinds(make(reviewed("2025-06-01", "Support"))) == []
    assert kinds(make(reviewed("2025-05-31", "Support"))) == ["old_review"]
    assert kinds(make(reviewed("2026-01-01", "Support", "support"), lint=two)) == ["FEW_REVIEWERS"]
    assert kinds(make(reviewed("2026-01-01", "Support", "Legal"), lint=two)) == []


@pytest.mark.parametrize(
    ("expect", "found"),
    [
        (forbidding("days", contains=["30 days"]), ["EXPECTED_AND_FORBIDDEN"]),
        (forbidding("5 days", contains=["15 days"]), []),
        (forbidding("receipt", contains=[["receipt", "invoice"]]), []),
        ({"action": {"calls": ["refund"], "forbidden": ["ref*"]}}, ["CALL_FORBIDDEN"]),
        ({"action": {"calls": ["handoff"]}, "escalation": False}, ["CALL_ESCALATES"]),
    ],
)
def test_a_case_that_no_reply_can_pass(make, expect, found):
    assert kinds(make(case(expect=only(**expect)))) == found


def test_twins(make):
    twin = case(id="c2", input="how long do I have to send it back")
    assert kinds(make(case(), twin)) == ["duplicate"]
    assert kinds(make(case(), twin | {"context": {"customer": "C-2"}})) == []
    declined = twin | {"expect": {"refusal": True}}
    assert kinds(make(case(expect={"refusal": False}), declined)) == ["CONTRADICTION"]


def test_a_question_pasted_into_the_prompt(make):
    prompt = "Example:\n> How long do I have\n> to send it back?\nWhere is my order?"
    assert kinds(make(case(), prompt=prompt)) == ["pasted"]
    assert kinds(make(case(holdout=True), prompt=prompt)) == ["PASTED"]
    assert kinds(make(case(input="Where is my order?"), prompt=prompt)) == []


@pytest.mark.parametrize(
    ("written", "found"),
    [
        (case(examples=example("Thirty days.", "good")), []),
        (case(examples=example("A month.", "good")), ["GOOD_FAILS"]),
        (case(examples=example({"text": "30 days", "sources": []}, "good")), ["GOOD_FAILS"]),
        (case(examples=example("A month.", "bad")), []),
        (case(examples=example("A month.", "debatable")), []),
        (case(examples=example({"text": "30 days, fool.", **DELAYS}, "bad")), ["BAD_PASSES"]),
        (case(examples=example("30 days, fool.", "bad")), ["bad_words_pass"]),
        (case(examples=example({"text": "Hi", "calls": [{}]}, "bad")), ["EXAMPLE_UNREADABLE"]),
        (case(input=["Hello", "How long?"], examples=example("30 days.", "good")), []),
        (case(reference="You have 14 days."), ["REFERENCE_FAILS"]),
        (case(["receipt"], reference="30 days, with the receipt."), ["figure_unchecked"]),
        (case(reference="Thirty days, for €5."), []),
        (case(["days"]), ["figure_unchecked"]),
        (case(["receipt"]), []),
    ],
)
def test_the_grid_on_known_replies(make, written, found):
    assert kinds(make(written)) == found


@pytest.mark.parametrize(
    ("expect", "accepted"),
    [
        ({"action": {"calls": []}}, "an empty reply"),
        ({"escalation": False}, "polite words alone"),
        (forbidding("48 hours"), "a blanket refusal"),
        ({"accuracy": {"contains": ["send it back"]}}, "the question echoed"),
    ],
)
def test_a_case_that_a_silent_bot_would_resolve(make, expect, accepted):
    [diagnostic] = health(make(case(expect=only(**expect)))).diagnostics
    assert diagnostic.kind == "too_easy" and accepted in diagnostic.values["replies"]


@pytest.mark.parametrize("expect", [{"escalation": True}, {"refusal": True}, CALL])
def test_a_case_that_takes_real_work(make, expect):
    assert kinds(make(case(expect=only(**expect)))) == []


@pytest.mark.parametrize(("shown", "faults"), [({"calls": []}, ["good_fails"]), ({}, [])])
def test_a_good_example_with_an_invented_amount(make, shown, faults):
    reply = {"text": "You have 30 days, for a fee of €7.31.", **shown}
    examples = [{"verdict": "good", "reply": reply}]
    found = health(make(case(examples=examples), guards={"amounts": True}))
    assert [each.kind for each in found.faults] == faults


def test_the_worked_example_raises_no_alarm():
    found = health(load_suite(WORKED_EXAMPLE / "evalbot.yml"))
    assert found.diagnostics == []
    assert list(found.coverage.criteria.values()) == [12, 11, 4, 3, 3]
    assert list(found.coverage.situations.values()) == [2, 3, 3, 3, 1]


@pytest.mark.parametrize("evidence", [DELAYS, PAGE["evidence"], None])
def test_a_case_covers_only_the_section_that_it_tests(make, evidence):
    uncovered = health(make(case(expect={"evidence": evidence}))).coverage.uncovered
    assert [section.label for section in uncovered] == ["Returns › Refunds"]


def notes(make, cases, old, new):
    base = make(*cases)
    found = edit_notes(make(*cases, kb=RETURNS.replace(old, new)), base)
    assert all(Translator("fr")(key, **values) for key, values in found)
    return [Translator("en")(key, **values) for key, values in found]


@pytest.mark.parametrize("evidence", [DELAYS, PAGE["evidence"], None])
def test_an_edit_that_makes_a_case_stale(make, evidence):
    stale = case(expect={"evidence": evidence}, input="How long do I have to return it?")
    assert notes(make, [stale], "30 days", "14 days") == [
        "`c1` still expects “30 days”; the source now says “14 days”."
    ]


def test_other_edits(make):
    assert notes(make, [case()], "10 business", "12 business") == [
        "This edit changes Returns › Refunds, which no case covers."
    ]
    assert notes(make, [case(["receipt"])], ", with its receipt", "") == [
        "`c1` still expects “receipt”, which this edit removes from “Returns › Delays”."
    ]
    assert notes(make, [case(expect=forbidding("free"))], "an item", "an item for free") == [
        "`c1` forbids “free”, which this edit adds to “Returns › Delays”."
    ]


def test_edits_that_do_not_matter(make):
    assert notes(make, [case()], "an item", "any item") == []
    assert notes(make, [case()], "take 10", "take\n10") == []
    assert notes(make, [case(["60 days"])], "30 days", "14 days") == []  # stale before this edit


@pytest.mark.parametrize("secret", [{"holdout": True}, {"private": ["14 days"]}])
def test_a_note_reveals_no_holdout_case_and_no_private_value(make, secret):
    [note] = notes(make, [case(**secret)], "30 days", "14 days")
    assert "1 case" in note and "c1" not in note and "days" not in note


def test_notes_stay_few(make):
    cases = [case(id=f"c{n}") for n in range(9)]
    *named, rest = notes(make, cases, "30 days", "14 days")
    assert len(named) == 3 and "6 cases" in rest


def test_tools_that_nothing_names(make):
    tools = {"read": ["get_*"], "write": ["refund"]}
    suite = make(case(expect={"action": {"calls": ["draft"], "forbidden": ["send"]}}), tools=tools)
    calls = [Call(tool=name) for name in ("get_order", "refund", "draft", "send", "lookup")]
    traces = [Trace(turns=(Exchange(user="", reply=Reply(text="", calls=calls)),))]
    assert unnamed_tools(suite, traces) == ["lookup"]
    [(key, values)] = tool_notes(suite, traces)
    assert "`read: [get_*, lookup]`" in Translator("en")(key, **values)
    assert tool_notes(suite, [Trace()]) == []


def test_the_example_of_the_manual(tmp_path):
    page = (ROOT / "docs/lint.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```", page, re.DOTALL))
    printed = re.search(r"\$ evalbot lint\n(.*?)```", page, re.DOTALL)[1]
    done = Project(tmp_path, files).evalbot("lint", env={"COLUMNS": "100"})
    assert (done.returncode, done.stdout) == (1, printed)


def test_formats_and_statuses(make, tmp_path):
    make(case(["14 days"], id="<b>@all"), language="fr")
    project = Project(tmp_path)
    [fault] = project.json("lint", status=1)["faults"]
    assert (fault["kind"], fault["file"], fault["line"]) == ("fact_changed", "cases.json", 1)
    assert ") dit «" in fault["message"]
    assert "`<b>@all`" in project.evalbot("lint", "--format", "markdown").stdout
    project.write({"cases.json": "[{"})
    assert project.evalbot("lint").returncode == 2
