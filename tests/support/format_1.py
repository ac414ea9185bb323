"""Writes tests/fixtures/format-1: results that use every optional field.

    python -m tests.support.format_1

Once a format is released its fixture is never made again: it stands for what users have stored.
"""

import dataclasses
import sys
from typing import get_args, get_type_hints

from pydantic import BaseModel

from evalbot.archive.store import BASE, RESULT, result_bytes, write_atomically
from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.grading.grades import Judgement
from evalbot.messages import Translator
from evalbot.result import Result
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.trace import Usage
from tests.support.project import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "format-1"

PRICES = {"input": 1, "output": 4, "currency": "EUR"}
CONNECTION = {"proxy": "http://proxy.invalid", "ca_bundle": "ca.pem", "client_cert": "me.pem"}
MODEL = CONNECTION | {"model": "small", "base_url": "https://model.invalid", "api_key": "${KEY}"}
MODEL |= {"headers": {"x-team": "shop"}, "max_tokens": 500, "options": {"temperature": 0}}
REPLY_PATHS = "text sources calls state refused escalated category usage messages error done"
HTTP = CONNECTION | {
    "type": "http",
    "url": "https://bot.invalid",
    "main_url": "https://main.invalid",
    "method": "PUT",
    "headers": {"authorization": "${KEY}"},
    "body": {"question": "{{message}}"},
    "reply": {name: f"data.{name}" for name in REPLY_PATHS.split()},
    "start": "python serve.py",
    "ready": "/health",
    "setup": ["pip install ."],
    "python": "python3",
    "start_timeout": 30,
    "reset": {"url": "/reset", "method": "POST", "headers": {"a": "b"}, "body": {"all": True}},
    "state": {"run": "python state.py", "pick": "data"},
    "isolated": True,
    "sandbox": True,
    "version": {"url": "/version", "expect": "${SHA}"},
}
TOOLS = {
    "get_order": {"description": "Find it", "parameters": {"id": "string"}, "get": "orders.{id}"},
    "cancel": {"parameters": {"id": "string"}, "update": "orders.{id}", "set": {"open": False}},
    "create_draft": {"append": "drafts"},
    "handoff": {"returns": {"ticket": "T-1"}},
}
PROMPTED = MODEL | {"type": "openai", "prompt": "prompt.md", "tools": TOOLS}
PROMPTED |= {"max_rounds": 5, "knowledge_limit": 50_000}
OTHER_TARGETS = {
    "command": {"run": "python bot.py"},
    "python": {"call": "bot:reply"},
    "recorded": {"path": "replies.jsonl"},
}
THRESHOLDS = {"replies": 30, "agreement": 0.9, "kappa": 0.7}
THRESHOLDS |= {"missed_failures": 0.1, "false_alarms": 0.1, "not_graded": 0.05}
JUDGE = MODEL | {"type": "anthropic", "concurrency": 2, "timeout": 20, "prices": PRICES}
JUDGE |= {"labels": "labels.yml", "record": "record.json", "thresholds": THRESHOLDS}
GATE = {"mode": "report", "unconfirmed": "warn", "critical": "any", "max_trials": 9}
GATE |= {"max_calls": 99, "floors": {"accuracy": 0.1}, "max_lost": 3, "max_cost_growth": 0.5}
CONFIG = {
    "name": "shop",
    "language": "fr",
    "cases": "cases.yml",
    "watch": "prompt.md",
    "knowledge": "kb",
    "source_urls": {"https://help.invalid/": "kb"},
    "trials": 2,
    "concurrency": 4,
    "timeout": 30,
    "tools": {"read": "get_*", "escalate": "handoff", "write": "cancel"},
    "public": "01 99 00 12 34",
    "may_change": "updated_at",
    "claims": {"cancel": "all done"},
    "refusals": "not my field",
    "criteria": {
        "tone": {"description": "Polite", "judge": [{"ask": "Is it rude?", "expect": False}]},
        "brand": {"call": "checks:brand"},
    },
    "judge": JUDGE | {"counts": "never"},
    "gate": GATE,
    "prices": PRICES,
    "budget": {"calls": 99, "tokens": 9999, "money": 2, "minutes": 5},
    "rules": {"delivery": "2026-03"},
    "lint": {"max_age_days": 90, "critical_reviewers": 1},
    "archive": {"branch": "evalbot-history", "traces": False},
}
DELIVERY = {
    "id": "delivery",
    "title": "Delivery time",
    "tags": "shipping",
    "input": [{"user": "Hello", "expect": {"refusal": False}}, "How long does delivery take?"],
    "context": {"customer": "C-1"},
    "state": {"orders": {"A-1": {"open": True}}},
    "expect": {
        "accuracy": {"contains": "5 days", "not_contains": "48 hours", "max_sentences": 9}
        | {"matches": "days", "not_matches": "never"},
        "evidence": {"sources": "kb/delivery.md", "grounded": True},
        "action": {"calls": [], "forbidden": "refund", "may_change": "seen"},
        "tone": True,
    },
    "critical": "accuracy",
    "private": "4 Rue Haute",
    "reference": "It takes 5 days.",
    "why": "The carrier's promise.",
    "rule": "delivery@2026-03",
    "reviewed": {"date": "2026-03-02", "by": "Support"},
    "repeat": False,
    "examples": [{"reply": "5 days.", "verdict": "good", "why": "Exact."}],
    "notes": {"ticket": "T-9"},
    "file": "cases.yml",
    "line": 1,
}
HAND_OVER = {"tool": "handoff", "args": {"orders": ["A-1"]}, "ordered": True}
ROUTING = {
    "id": "routing",
    "input": "Cancel A-1, and get me a person.",
    "expect": {
        "accuracy": {"json": True, "one_of": "orders", "category": "orders"},
        "action": {"calls": [HAND_OVER], "ordered": True, "state": {"open": False}},
        "escalation": {"includes": "A-1", "by_turn": 1},
        "brand": True,
    },
}
HELD_OUT = {"id": "held", "input": "Tell a joke.", "expect": {"refusal": True}, "holdout": True}
COMPARED = {"question": "tone", "reply": "r", "expect": True, "people": True, "judge": None}
SUITE = {
    "cases": [DELIVERY, ROUTING, HELD_OUT],
    "drafts": [{"id": "later", "input": "Do you ship to Mars?", "draft": True}],
    "knowledge": {"kb/delivery.md": "# Delivery\n\nIt takes 5 days.\n"},
    "prompts": {"prompt.md": "Be brief.\n"},
    "functions": {"brand": "0123456789"},
    "calibration": {"date": "2026-03-01", "model": "small", "setup": "s", "compared": [COMPARED]},
    "files": ["cases.yml"],
    "warnings": ["A column was ignored."],
}
GOOD = {"text": "It takes 5 days.", "sources": ["kb/delivery.md"], "calls": [], "refused": False}
CALLS = [
    {"tool": "cancel", "args": {"id": "A-1"}, "result": {"open": False}},
    {"tool": "get_order", "error": "Not found"},
]
BAD = {"text": "It takes 48 hours to 4 Rue Haute and", "calls": CALLS, "truncated": True}
BAD |= {"usage": {"input_tokens": 90, "output_tokens": 9}}
REVIEWED = {
    "pull_request": 12,
    "event": "pull_request",
    "selection": {"cases": ["routing", "held"], "tags": ["shipping"], "shard": [1, 1]},
    "stopped": "The budget is spent.",
    "circumstances": {
        "notes": [{"key": "note.stopped", "values": {"why": "Spent."}, "effect": "incomplete"}],
        "earlier": {"name wrong_fact\t": {"seen": 1, "of": 2}},
        "acceptances": [{"by": "maintainer", "date": "2026-03-02T10:00:00Z", "keys": ["k"]}],
    },
    "verdict": "blocked",
}


def traces(suite, reply, **fields):
    def trace(case, *replies, **more):
        said = zip(case.input, replies, strict=True)
        return {"turns": [{"user": t.user, "reply": r, "state": {}} for t, r in said], **more}

    delivery, routing, held = suite.cases
    first = trace(delivery, {"text": "Hello."}, reply, seconds=1.5, **fields)
    first |= {"state_before": delivery.state, "state": delivery.state}
    return {
        delivery.request: [first, first | {"extra": True}, {"error": "Timed out.", "log": "…"}],
        routing.request: [trace(routing, {"text": "{}", "category": "x", "escalated": True})],
        held.request: [trace(held, {"text": "I cannot.", "refused": True})],
    }


def graded(result):
    def grades(opinions):
        rules = GradingContext(
            result.suite, Knowledge(result.suite.knowledge), Translator("fr"), opinions
        )
        return {
            case.id: tuple(
                None if trace.error else grade(case, trace, rules)
                for trace in result.traces[case.request]
            )
            for case in result.suite.cases
        }

    opinions = {"lost": Judgement(None, "Unreachable.", failed=True)}
    for inquiry in grades({})["delivery"][0].pending:
        opinions[inquiry.key] = Judgement(False, "It is polite.", Usage(input_tokens=50))
    return result.model_copy(update={"opinions": opinions, "grades": grades(opinions)})


def result(target, reply, fields=None, **trace_fields):
    suite = Suite.model_validate(SUITE | {"config": CONFIG | {"target": target}})
    basics = {"format": 1, "tool_version": "0.1.0", "date": "2026-03-02T09:00:00Z", "suite": suite}
    basics |= {"commit": "1a2b3c4d" * 5, "branch": "main", "settings": {"MODEL": "0123456789"}}
    basics |= {"fingerprint": target["type"], "traces": traces(suite, reply, **trace_fields)}
    return graded(Result.model_validate(basics | (fields or {})))


def fields_of(kind):
    """Each field's name, with the class that declares it, its type and its default."""
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            owner = next(up for up in kind.__mro__ if name in vars(up).get("__annotations__", {}))
            yield name, owner, field.annotation, field.get_default(call_default_factory=True)
    elif dataclasses.is_dataclass(kind) and kind.__module__.startswith("evalbot"):
        for field in dataclasses.fields(kind):
            yield field.name, kind, get_type_hints(kind)[field.name], field.default


def declared(kind):
    for inner in get_args(kind):
        yield from declared(inner)
    for name, owner, annotation, _ in fields_of(kind):
        yield f"{owner.__name__}.{name}"
        yield from declared(annotation)


def used(value):
    if isinstance(value, dict | tuple | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from used(item)
    for name, owner, _, default in fields_of(type(value)):
        if getattr(value, name) != default:
            yield f"{owner.__name__}.{name}"
            yield from used(getattr(value, name))


def main():
    files = {RESULT: result(HTTP, BAD, REVIEWED), BASE: result(PROMPTED, GOOD, reused=True)}
    for kind, keys in OTHER_TARGETS.items():
        suite = Suite.model_validate({"config": {"target": {"type": kind, **keys}}, "cases": []})
        bare = {"suite": suite, "traces": {}, "grades": {}, "opinions": {}}
        files[f"{kind}.json"] = files[BASE].model_copy(update=bare)
    for name, each in files.items():
        write_atomically(FOLDER / name, result_bytes(each))
    has_one_value = {"Calibration.format"}
    if unused := set(declared(Result)) - set(used(files)) - has_one_value:
        sys.exit(f"Written, but give these fields a value too: {', '.join(sorted(unused))}")


if __name__ == "__main__":
    main()
