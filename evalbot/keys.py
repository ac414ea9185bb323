"""Every digest that users store: in results, baselines, comments, labels and the history branch.

A changed formula would orphan what they stored, so `tests/test_keys.py` pins each one. Models are
read through `stable_dump`, so that a new optional field changes none.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from evalbot.values import Json, digest

ANNOTATIONS = {"input", "answers", "expect", "critical", "private", "reference"}
"""The keys of a case that can change a grade."""
_RULES = {"tools", "public", "may_change", "claims", "refusals", "criteria", "source_urls", "judge"}
_RULES |= {"not_claims", "guards"}
"""The keys of the configuration that can."""
INCIDENTAL = {
    "log",
    "seconds",
    "extra",
    "whole_round",
    "doubted",
    "reused",
    "timed_apart",
    "simulated",
    "error",
    "file",
    "line",
}
"""What differs between two runs of one reply, or two copies of one case."""

_TEXT = "judge contains not_contains matches not_matches max_sentences json_schema one_of category"
# Format 1 hashed these fields even at their defaults. Never add to this table.
_ALWAYS_HASHED = {
    model: set(fields.split())
    for model, fields in {
        "Case": "title tags context state expect critical private reference why rule reviewed "
        "holdout repeat draft examples notes",
        "Turn": "expect",
        "Reviewed": "by",
        "Example": "why",
        "Expect": "accuracy evidence action refusal escalation",
        "Question": "expect",
        "TextChecks": _TEXT,
        "OwnChecks": _TEXT,
        "Evidence": "judge sources grounded",
        "Action": "judge calls state ordered forbidden may_change",
        "ExpectedCall": "args ordered",
        "Refusal": "judge expected",
        "Escalation": "judge expected includes by_turn",
        "Trace": "turns state_before state",
        "Exchange": "state",
        "Reply": "sources calls refused escalated category usage truncated",
        "Call": "args result error",
        "Usage": "input_tokens output_tokens",
        "Suite": "functions calibration",
        "Config": "tools public may_change claims refusals criteria source_urls judge",
        "Tools": "read escalate write",
        "OwnCriterion": f"{_TEXT} description call",
        "Judge": "proxy ca_bundle client_cert type model base_url api_key headers max_tokens "
        "options concurrency timeout prices labels record thresholds counts",
        "Thresholds": "replies agreement kappa missed_failures false_alarms not_graded",
        "Prices": "input output currency",
        "Calibration": "format",
    }.items()
}


def stable_dump(model: BaseModel, **options: Any) -> dict[str, Json]:
    """`model_dump`, less the fields that came after format 1 and still have their default."""
    dump = model.model_dump(**options)
    _drop_later_defaults(model, dump)
    return dump


def _drop_later_defaults(value: object, dump: Json) -> None:
    if isinstance(value, BaseModel):
        fields, always = type(value).model_fields, _ALWAYS_HASHED.get(type(value).__name__, set())
        for name, inner in value:
            field = fields.get(name)
            key = (field and field.alias) or name
            if key not in dump:
                continue
            if (
                field
                and name not in always
                and inner == field.get_default(call_default_factory=True)
            ):
                del dump[key]
            else:
                _drop_later_defaults(inner, dump[key])
    elif isinstance(value, dict):
        for inner, dumped in zip(value.values(), dump.values(), strict=False):
            _drop_later_defaults(inner, dumped)
    elif isinstance(value, tuple | list):
        for inner, dumped in zip(value, dump, strict=False):
            _drop_later_defaults(inner, dumped)


# Cases and versions


def request(
    case_id: str,
    messages: Sequence[str],
    context: Json,
    state: Json,
    answers: Json = (),
    customer: Json = None,
) -> str:
    """The key of a case's traces. It changes with anything that the bot would see."""
    unscripted = (answers, customer) if answers or customer else ()
    return f"{case_id}@{digest(messages, context, state, *unscripted)}"


def id_suffix(*parts: Json) -> str:
    """Ends the id of a case that came without one."""
    return digest(*parts)[:6]


def fingerprint(bot_files: Mapping[str, str], target: Json, knowledge: Iterable[str]) -> str:
    return digest(bot_files, target, sorted(knowledge))


def setting(value: str) -> str:
    """Of a variable that the target is expanded with."""
    return digest(value)


def simulator_setup(
    model: str, api: str, base_url: str | None, options: Json, prompt_version: Json
) -> str:
    return digest(model, api, base_url, options, prompt_version)


def utterance(setup: str | None, trial: int, material: Json) -> str:
    """Of a simulator's next message, from its brief and the conversation so far."""
    return digest(setup, trial, material)


# Judgements and labels


def function_source(text: str) -> str:
    return digest(text)


def function_judgement(call: str, source: str | None, case: BaseModel, trace: Any) -> str:
    """Of what a team's function says of one `Trace`."""
    calls = None if trace.calls is None else [stable_dump(each) for each in trace.calls]
    material = {
        "case": stable_dump(case, mode="json", exclude=INCIDENTAL),
        "trace": stable_dump(trace, exclude=INCIDENTAL) | {"text": trace.text, "calls": calls},
    }
    return digest(call, source, material)


def judge_setup(api: str, base_url: str | None, options: Json, prompt_version: Json) -> str:
    """What shapes a judge's verdicts, beside its model's name."""
    return digest(api, base_url, options, prompt_version)


def model_judgement(model: str, setup: str, question: str, material: Json) -> str:
    """Any model in `material` must have gone through `stable_dump`."""
    return digest(model, setup, question, material)


def label(question_and_material: Json) -> str:
    # The letter keeps a spreadsheet from reading it as a number.
    return "q" + digest(question_and_material)[:12]


def labelled_reply(conversation: Json) -> str:
    return digest(conversation)[:12]


# What a comment remembers


def annotations(case: BaseModel) -> Json:
    return case.model_dump(mode="json", include=ANNOTATIONS, exclude_defaults=True)


def grading_rules(suite: Any) -> Json:
    """Whatever in a `Suite`, outside the cases and the knowledge base, can change a grade."""
    config = stable_dump(suite.config, mode="json", include=_RULES)
    return config, stable_dump(suite, mode="json", include={"functions", "calibration"})


def graded_version(fingerprint: str | None, rules: Json) -> str:
    return digest(fingerprint, rules)


def trials(side: str, graded_version: str, request: str, annotations: Json) -> str:
    """Under which the counts of one case on one side, `head` or `base`, are remembered."""
    return digest(side, graded_version, (request, annotations))


def count_entry(trials: str, identity: tuple[str, str]) -> str:
    return "{} {}\t{}".format(trials, *identity)


def split_count_entry(entry: str) -> tuple[str, tuple[str, str]]:
    trials, _, identity = entry.partition(" ")
    kind, _, subject = identity.partition("\t")
    return trials, (kind, subject)


def recent_trials(request: str, annotations: Json) -> str:
    """Under which a baseline carries a case's last trials to the next one."""
    return digest(request, annotations)[:12]


def error(case_id: str, identity: tuple[str, str]) -> str:
    """Names an error from one push to the next, without giving away its case."""
    return digest(case_id, *identity)


def violation(message_key: str, values: Json) -> str:
    """A worse figure is another violation, which an earlier acceptance does not cover."""
    return digest(message_key, values)


# The history branch


def history_case(request: str, annotations: Json) -> str:
    return digest(request, annotations)[:8]


def history_suite(cases: Mapping[str, str], rules: Json, holdout_ids: Sequence[str]) -> str:
    return digest(cases, rules, holdout_ids)
