"""Users' baselines, comments and labels hold these digests. The values are those of 1.0.0."""

import pytest
from pydantic import create_model

from evalbot import keys
from evalbot.suite.case import Case
from evalbot.suite.suite import Suite
from evalbot.trace import Call, Trace

CASE = {
    "id": "refund",
    "input": ["Hello", {"user": "Refund A-1", "expect": {"refusal": False}}],
    "context": {"name": "Léa"},
    "state": {"orders": [1]},
    "expect": {
        "accuracy": {"contains": "5 days", "judge": "relevance"},
        "evidence": True,
        "action": {"calls": ["refund"]},
        "escalation": False,
        "tone": True,
    },
    "critical": "action",
    "reviewed": "2026-03-02",
    "examples": [{"reply": "Done.", "verdict": "bad"}],
}
REPLY = {"text": "Done.", "calls": [{"tool": "refund"}], "usage": {"input_tokens": 3}}
TRACE = {"turns": [{"user": "Hello", "reply": REPLY}], "seconds": 2}
SUITE = {
    "cases": [],
    "config": {
        "target": {"type": "command", "run": "bot"},
        "criteria": {"tone": {"call": "rules:tone"}},
        "judge": {"type": "openai", "model": "m", "prices": {"input": 1, "output": 2}},
    },
    "functions": {"tone": "abc"},
    "calibration": {
        "date": "2026-03-02",
        "model": "m",
        "setup": "s",
        "compared": [
            {"question": "q", "reply": "r", "expect": True, "people": True, "judge": None}
        ],
    },
}


def stored(case_type=Case, trace_type=Trace):
    case, trace = case_type.model_validate(CASE), trace_type.model_validate(TRACE)
    suite = Suite.model_validate(SUITE)
    rules, annotations = keys.grading_rules(suite), keys.annotations(case)
    version = keys.graded_version("f", rules)
    trials = keys.trials("head", version, case.request, annotations)
    return {
        "request": case.request,
        "id_suffix": keys.id_suffix("Hello"),
        "fingerprint": keys.fingerprint({"a": "1"}, {"type": "command"}, ["b", "a"]),
        "setting": keys.setting("formal"),
        "function_source": keys.function_source("pass\n"),
        "function_judgement": keys.function_judgement("rules:tone", "abc", case, trace),
        "judge_setup": suite.config.judge.setup,
        "model_judgement": keys.model_judgement("m", "s", "relevance", {"context": {}}),
        "label": keys.label(["relevance", {}]),
        "labelled_reply": keys.labelled_reply([["Hello", None]]),
        "graded_version": version,
        "count_entry": keys.count_entry(trials, ("false_claim", "refund")),
        "error": keys.error("refund", ("false_claim", "refund")),
        "violation": keys.violation("gate.max_lost", {"n": 2, "most": 1}),
        "history_case": keys.history_case(case.request, annotations),
        "history_suite": keys.history_suite({"refund": "1"}, rules, ["secret"]),
    }


PINNED = {
    "request": "refund@0087faffebc399aeaaf5",
    "id_suffix": "024650",
    "fingerprint": "3c830207fba518fe8dc2",
    "setting": "610ead1cd706e9ff363c",
    "function_source": "d5aa841ce75435e315c1",
    "function_judgement": "9d46b27441c7fcc61744",
    "judge_setup": "903a35752e089652e5cc",
    "model_judgement": "b4109d5f7250366d23e3",
    "label": "q5b07c9b2f1ee",
    "labelled_reply": "0cd8efe14d2a",
    "graded_version": "f419109a80268774097c",
    "count_entry": "9c143f0b0bf609ff5eeb false_claim\trefund",
    "error": "121951f70d73a98458f0",
    "violation": "558ce85ad1a6c4db8c25",
    "history_case": "ff505d4a",
    "history_suite": "b2140a3024937b41d831",
}


def test_every_stored_digest_keeps_its_value():
    assert stored() == PINNED


def test_a_new_optional_field_changes_no_digest():
    case = create_model("Case", __base__=Case, persona=(str, ""))
    trace = create_model("Trace", __base__=Trace, steps=(tuple[str, ...], ()))
    assert stored(case, trace) == PINNED


@pytest.mark.parametrize(("retries", "shown"), [(0, {}), (2, {"retries": 2})])
def test_a_new_field_counts_once_it_is_used_at_any_depth(retries, shown):
    call = create_model("Call", __base__=Call, retries=(int, 0))
    holder = create_model("Holder", calls=(dict[str, tuple[call, ...]], ...))
    dump = keys.stable_dump(holder(calls={"a": [{"tool": "t", "retries": retries}]}), mode="json")
    released = {"tool": "t", "args": {}, "result": None, "error": None}
    assert dump == {"calls": {"a": [released | shown]}}
