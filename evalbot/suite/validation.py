"""What the models cannot see: annotations that check nothing, or name what does not exist."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from evalbot.formats.documents import KeyPath
from evalbot.formats.documents.document import FieldError, described, nearest, suggestion
from evalbot.suite.case import Case
from evalbot.suite.config import Config, OwnCriterion
from evalbot.suite.expect import CRITERIA, Action, Checks, Evidence, Refusal, TextChecks
from evalbot.suite.judge import question_problem
from evalbot.suite.knowledge import Knowledge, is_url
from evalbot.values import Json

_HOMES: dict[str, type[Checks]] = {"accuracy": TextChecks, "evidence": Evidence, "action": Action}
_EXAMPLES = {
    "evidence": "`sources: [kb/page.md]`",
    "action": "`calls: [a_tool]`, or `calls: []` for no write",
    "refusal": "`true` or `false`",
    "escalation": "`true` or `false`",
}
REPORTED_NAMES = (
    *("wrong_fact", "unsourced_claim", "missed_action", "missing_refusal", "missed_escalation"),
    *("unrequested_action", "false_claim", "data_leak", "critical"),
)
"""Kinds of error and measures. A criterion so named still loads, as it always has."""
_NOT_CHECKS = {"description", "ordered", "may_change"}
_QUOTE_KEYS = """Put a key that holds a dash or a space in double quotes, as in `orders."A-1"`."""


def config_faults(config: Config) -> Iterator[FieldError]:
    for name, criterion in config.criteria.items():
        place: KeyPath = ("criteria", name)
        if name in (*CRITERIA, "resolution"):
            yield place, f"`{name}` is built in.", "Give your own criterion another name."
        module, _, function = (criterion.call or "a:b").partition(":")
        if not module or not function.isidentifier():
            cause = f"{described(criterion.call)} names no function."
            yield (*place, "call"), cause, "Write `module:function`."
        yield from _syntax_faults(criterion, place)
        yield from _question_faults(criterion, place, has_reference=True)
    if config.budget.money and not config.prices:
        yield ("budget", "money"), "`budget.money` cannot be counted.", "Add `prices`."
    rates = (*CRITERIA, *config.criteria, "resolution")
    for name in config.gate.floors:
        if name not in rates:
            cause = f"There is a floor for `{name}`, which is not a criterion."
            yield ("gate", "floors", name), cause, suggestion(name, rates)


@dataclass(frozen=True)
class Validator:
    """`None` stands for what is unknown, and so is not checked against."""

    declared: Mapping[str, OwnCriterion] | None
    knowledge: Knowledge | None

    def written_faults(self, data: dict[str, Json]) -> Iterator[FieldError]:
        """Of the criteria as they are written, which validation would misread or pass over."""
        for place, expect in _written_expects(data):
            for name, checks in expect.items():
                if name not in CRITERIA and self.declared is not None and name not in self.declared:
                    yield (*place, name), *self._undeclared(name)
                elif checks in (None, []) or (name in ("refusal", "escalation") and checks == {}):
                    yield (*place, name), *_checks_nothing(name)
                elif checks is False and name not in ("refusal", "escalation"):
                    fix = "Remove it: a criterion applies only where its key stands."
                    yield (*place, name), f"`{name}` cannot be false.", fix

    def faults(self, case: Case) -> Iterator[FieldError]:
        if not case.input:
            yield ("input",), "`input` is an empty list.", "Write what the user says."
        if case.draft:
            return
        scopes = [(("input", n, "expect"), turn.expect) for n, turn in enumerate(case.input)]
        applying: dict[str, None] = {}
        for place, expect in [(("expect",), case.expect), *scopes]:
            for name, checks in expect.checks.items() if expect else ():
                applying[name] = None
                yield from self._criterion_faults(name, checks, (*place, name), case)
        for place, expect in scopes:
            if expect and expect.action and expect.action.confirm_first:
                cause = "`confirm_first` is about the whole conversation, and not one turn."
                yield (*place, "action", "confirm_first"), cause, "Move it to the case's `expect`."
        if not applying:
            fix = (
                "Fill in `expect` (in a sheet, a column such as `contains`), or set `draft` to yes."
            )
            yield ("expect",), f"Case `{case.id}` expects nothing.", fix
        for index, name in enumerate(case.critical if applying else ()):
            if name not in applying:
                cause = f"`critical` names {described(name)}, which this case does not expect."
                yield ("critical", index), cause, suggestion(name, applying)

    def _undeclared(self, name: str) -> tuple[str, str]:
        cause = f"{described(name)} is not a criterion."
        for home, model in _HOMES.items():
            if name in (field.alias or key for key, field in model.model_fields.items()):
                return cause, f"It belongs under `{home}`."
        close = nearest(name, (*CRITERIA, *(self.declared or ())))
        declare = f"Use {', '.join(CRITERIA)}, or declare it under `criteria` in the configuration."
        return cause, f"Did you mean `{close}`?" if close else declare

    def _criterion_faults(
        self, name: str, checks: Checks, place: KeyPath, case: Case
    ) -> Iterator[FieldError]:
        if not _checks_something(checks) and not self._declares_checks(name):
            yield place, *_checks_nothing(name)
        yield from _syntax_faults(checks, place)
        yield from _question_faults(checks, place, has_reference=bool(case.reference))
        if self.declared and name in self.declared and not case.reference:
            for _, cause, fix in _question_faults(self.declared[name], (), has_reference=False):
                yield place, cause, fix
        if isinstance(checks, Evidence) and self.knowledge is not None:
            yield from _source_faults(checks, (*place, "sources"), self.knowledge)

    def _declares_checks(self, name: str) -> bool:
        if name in CRITERIA:
            return False
        return self.declared is None or _checks_something(self.declared[name])


def _written_expects(data: dict[str, Json]) -> Iterator[tuple[KeyPath, dict[str, Json]]]:
    if isinstance(data.get("expect"), dict):
        yield ("expect",), data["expect"]
    turns = data.get("input")
    for index, turn in enumerate(turns) if isinstance(turns, list) else [(None, turns)]:
        if isinstance(turn, dict) and isinstance(turn.get("expect"), dict):
            place = ("input", "expect") if index is None else ("input", index, "expect")
            yield place, turn["expect"]


def _checks_nothing(name: str) -> tuple[str, str]:
    example = _EXAMPLES.get(name, "`contains: [a fact]`")
    return f"`{name}` checks nothing.", f"Remove it, or give it a check such as {example}."


def _checks_something(checks: Checks) -> bool:
    if isinstance(checks, Refusal) or (isinstance(checks, Action) and checks.calls is not None):
        return True
    return any(getattr(checks, key) for key in checks.model_fields_set - _NOT_CHECKS)


def _syntax_faults(checks: Checks, place: KeyPath) -> Iterator[FieldError]:
    if isinstance(checks, Action):
        for path in checks.state:
            if why := path_fault(path):
                cause = f"{described(path)} is not a JMESPath: {why}."
                yield (*place, "state", path), cause, _QUOTE_KEYS
    elif isinstance(checks, TextChecks):
        for key in ("matches", "not_matches"):
            for index, pattern in enumerate(getattr(checks, key)):
                if why := pattern_fault(pattern):
                    cause = f"{described(pattern)} is not a regular expression: {why}."
                    yield (*place, key, index), cause, "Put `\\` before a sign meant as it is."
        if isinstance(checks.json_schema, dict) and (why := schema_fault(checks.json_schema)):
            yield (*place, "json"), f"This is not a JSON Schema: {why}.", ""


def _question_faults(
    checks: Checks, place: KeyPath, *, has_reference: bool
) -> Iterator[FieldError]:
    for index, question in enumerate(checks.judge):
        if cause := question_problem(question.ask, has_reference=has_reference):
            yield (*place, "judge", index), cause, ""


def _source_faults(checks: Evidence, place: KeyPath, knowledge: Knowledge) -> Iterator[FieldError]:
    if checks.sources is True:
        if not knowledge.files:
            yield place, "No source exists for a reply to cite.", _list_them(knowledge)
        return
    for index, alternatives in enumerate(checks.sources):
        for source in alternatives:
            if not is_url(source) and not knowledge.has(source):
                yield (*place, index), *_missing_source(source, knowledge)


def _missing_source(source: str, knowledge: Knowledge) -> tuple[str, str]:
    if several := knowledge.titled(source):
        return f"Several sources have the title {described(source)}.", suggestion("", several)
    path, _, anchor = source.partition("#")
    if path in knowledge.files:
        anchors = [section.anchor for section in knowledge.sections(path) if section.anchor]
        fix = suggestion(anchor, anchors) if anchors else "It has no headings: cite the whole file."
        return f"`{path}` has no section {described(anchor)}.", fix
    name = path.replace("\\", "/").rpartition("/")[2]
    same_name = (each for each in knowledge.files if each.rpartition("/")[2] == name)
    close = next(same_name, None) or nearest(path, knowledge.files, 0.8)
    cause = f"The source {described(path)} is not in the knowledge base."
    return cause, f"Did you mean `{close}`?" if close else _list_them(knowledge)


def _list_them(knowledge: Knowledge) -> str:
    if knowledge.files:
        return "Name a text file that `knowledge` covers, by its path from the configuration."
    return "List the files that a reply may cite under `knowledge` in the configuration."


_MOST_REPEATS = 100_000


@lru_cache(maxsize=4096)
def pattern_fault(pattern: str) -> str | None:
    import regex

    if _unrolled(pattern) > _MOST_REPEATS:
        return f"it asks for more than {_MOST_REPEATS:,} repeats"
    try:
        regex.compile(pattern)
    except (regex.error, ValueError, OverflowError) as error:
        return str(error)
    except RecursionError:
        return "it is nested too deeply"
    return None


def _unrolled(pattern: str) -> int:
    """Compiling writes out each `{n}`, with no time-out. Nested ones multiply."""
    sizes, last = [1], 1
    for token in re.finditer(
        r"\\.|\[(?:\\.|[^\]\\])*\]|\{(\d{1,20})[\d,]*\}|.", pattern, re.DOTALL
    ):
        if token[1]:
            last *= max(int(token[1]), 1)
        elif token[0] == "(":
            sizes.append(1)
        else:
            last = sizes.pop() if token[0] == ")" and sizes[1:] else 1
        sizes[-1] = max(sizes[-1], last if token[0] != "(" else 1)
    return max(sizes)


@lru_cache(maxsize=4096)
def path_fault(expression: str) -> str | None:
    import jmespath
    from jmespath.exceptions import JMESPathError, ParseError
    from jmespath.functions import Functions

    try:
        nodes: list[Json] = [jmespath.compile(expression).parsed]
    except ParseError as error:
        return f"it stops making sense at character {error.lex_position + 1}"
    except (JMESPathError, RecursionError):
        return "it cannot be read"
    while nodes:  # the library looks a function up only when it comes to call it
        node = nodes.pop()
        nodes += [child for child in node["children"] if isinstance(child, dict)]
        if node["type"] == "function_expression" and node["value"] not in Functions.FUNCTION_TABLE:
            return f"there is no function `{node['value']}`"
    return None


def schema_fault(schema: dict[str, Json]) -> str | None:
    return _schema_fault(json.dumps(schema))


@lru_cache(maxsize=256)
def _schema_fault(text: str) -> str | None:
    from jsonschema import Draft202012Validator, SchemaError, validators

    schema = json.loads(text)
    if not isinstance(schema.get("$schema", ""), str):
        return "`$schema` must be an address"
    try:
        validators.validator_for(schema, default=Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        return f"at `{error.json_path}`, {error.message[:200]}"
    return None
