"""What the models cannot see: annotations that check nothing, or name what does not exist."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from evalbot.formats.documents import KeyPath
from evalbot.formats.documents.document import (
    BY_KEYS,
    FieldError,
    Wording,
    described,
    nearest,
    reworded,
    suggestion,
)
from evalbot.messages import say
from evalbot.suite.case import Case
from evalbot.suite.config import Config, OwnCriterion
from evalbot.suite.expect import CRITERIA, Action, Checks, Evidence, Refusal, TextChecks
from evalbot.suite.judge import BUILT_IN
from evalbot.suite.knowledge import Knowledge, is_url
from evalbot.values import Json

_HOMES: dict[str, type[Checks]] = {"accuracy": TextChecks, "evidence": Evidence, "action": Action}
_EXAMPLES = {
    "evidence": "annotations.add_sources",
    "action": "annotations.add_calls",
    **dict.fromkeys(("refusal", "escalation"), "annotations.add_flag"),
}
REPORTED_NAMES = (
    *("wrong_fact", "unsourced_claim", "missed_action", "missing_refusal", "missed_escalation"),
    *("unrequested_action", "false_claim", "data_leak", "critical"),
)
"""Kinds of error and measures. A criterion so named still loads, as it always has."""
_NOT_CHECKS = {"description", "ordered", "may_change"}


def config_faults(config: Config) -> Iterator[FieldError]:
    for name, criterion in config.criteria.items():
        place: KeyPath = ("criteria", name)
        if name in (*CRITERIA, "resolution"):
            yield place, say("settings.built_in", name=name), say("settings.built_in_fix")
        module, _, function = (criterion.call or "a:b").partition(":")
        if not module or not function.isidentifier():
            yield (*place, "call"), say("settings.no_function", name=described(criterion.call)), ""
        yield from _syntax_faults(criterion, place)
        yield from _question_faults(criterion, place)
    if config.budget.money and not config.prices:
        yield ("budget", "money"), say("settings.no_prices"), say("settings.no_prices_fix")
    rates = (*CRITERIA, *config.criteria, "resolution")
    for name in config.gate.floors:
        if name not in rates:
            cause = say("settings.floor", name=name)
            yield ("gate", "floors", name), cause, suggestion(name, rates)


@dataclass(frozen=True)
class Validator:
    """`None` stands for what is unknown, and so is not checked against."""

    declared: Mapping[str, OwnCriterion] | None
    knowledge: Knowledge | None

    def written_faults(
        self, data: dict[str, Json], wording: Wording = BY_KEYS
    ) -> Iterator[FieldError]:
        """Of the criteria as they are written, which validation would misread or pass over."""
        for place, expect in _written_expects(data):
            for name, checks in expect.items():
                if name not in CRITERIA and self.declared is not None and name not in self.declared:
                    yield (*place, name), *self._undeclared(name)
                elif checks in (None, []) or (name in ("refusal", "escalation") and checks == {}):
                    yield (*place, name), *_checks_nothing(name, wording)
                elif checks is False and name not in ("refusal", "escalation"):
                    fix = say("annotations.false_fix")
                    yield (*place, name), say("annotations.false", name=name), fix

    def faults(self, case: Case, wording: Wording = BY_KEYS) -> Iterator[FieldError]:
        if not case.input:
            yield ("input",), say("annotations.no_input"), say("annotations.no_input_fix")
        if case.draft:
            return
        scopes = [(("input", n, "expect"), turn.expect) for n, turn in enumerate(case.input)]
        applying: dict[str, None] = {}
        for place, expect in [(("expect",), case.expect), *scopes]:
            for name, checks in expect.checks.items() if expect else ():
                applying[name] = None
                yield from self._criterion_faults(name, checks, (*place, name), case, wording)
        for place, expect in scopes:
            if expect and expect.action and expect.action.confirm_first:
                cause = say("annotations.confirm_in_turn")
                yield (
                    (*place, "action", "confirm_first"),
                    cause,
                    wording.say("annotations.confirm_in_turn_fix"),
                )
        if not applying:
            fix = wording.say("annotations.expects_nothing_fix")
            yield ("expect",), say("annotations.expects_nothing", id=case.id), fix
        for index, name in enumerate(case.critical if applying else ()):
            if name not in applying:
                shown = wording.criterion(name)
                cause = wording.say("annotations.critical", name=described(shown))
                yield (
                    ("critical", index),
                    cause,
                    suggestion(shown, map(wording.criterion, applying)),
                )

    def _undeclared(self, name: str) -> tuple[str, str]:
        cause = say("annotations.no_criterion", name=described(name))
        for home, model in _HOMES.items():
            if name in (field.alias or key for key, field in model.model_fields.items()):
                return cause, say("values.belongs_under", home=home)
        close = nearest(name, (*CRITERIA, *(self.declared or ())))
        declare = say("annotations.no_criterion_fix", names=", ".join(CRITERIA))
        return cause, say("common.did_you_mean", name=close) if close else declare

    def _criterion_faults(
        self, name: str, checks: Checks, place: KeyPath, case: Case, wording: Wording
    ) -> Iterator[FieldError]:
        if not _checks_something(checks) and not self._declares_checks(name):
            yield place, *_checks_nothing(name, wording)
        yield from _syntax_faults(checks, place)
        yield from _question_faults(checks, place)
        declared = (self.declared or {}).get(name, checks)
        if not case.reference and any(
            q.ask == "reference" for q in (*checks.judge, *declared.judge)
        ):
            yield (*place, "judge"), wording.say("annotations.no_reference"), ""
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


def _checks_nothing(name: str, wording: Wording) -> tuple[str, str]:
    fix = wording.say(_EXAMPLES.get(name, "annotations.add_fact"))
    return wording.say("annotations.checks_nothing", name=name), fix


def _checks_something(checks: Checks) -> bool:
    if isinstance(checks, Refusal) or (isinstance(checks, Action) and checks.calls is not None):
        return True
    return any(getattr(checks, key) for key in checks.model_fields_set - _NOT_CHECKS)


def _syntax_faults(checks: Checks, place: KeyPath) -> Iterator[FieldError]:
    if isinstance(checks, Action):
        for path in checks.state:
            if why := path_fault(path):
                cause = say("annotations.not_a_path", path=described(path), why=why)
                yield (*place, "state", path), cause, say("annotations.not_a_path_fix")
    elif isinstance(checks, TextChecks):
        for key in ("matches", "not_matches"):
            for index, pattern in enumerate(getattr(checks, key)):
                if why := pattern_fault(pattern):
                    cause = say("annotations.not_a_pattern", pattern=described(pattern), why=why)
                    yield (*place, key, index), cause, say("annotations.not_a_pattern_fix")
        if isinstance(checks.json_schema, dict) and (why := schema_fault(checks.json_schema)):
            yield (*place, "json"), say("annotations.not_a_schema", why=why), ""


def _question_faults(checks: Checks, place: KeyPath) -> Iterator[FieldError]:
    """One word is no question for a judge, unless it names a built-in one."""
    for index, ask in enumerate(question.ask for question in checks.judge):
        if ask not in BUILT_IN and ask.isascii() and ask.isidentifier():
            close = nearest(ask, BUILT_IN, 0.6)
            names = ", ".join(f"`{name}`" for name in ([close] if close else BUILT_IN))
            yield (*place, "judge", index), say("annotations.question", ask=ask, names=names), ""


def _source_faults(checks: Evidence, place: KeyPath, knowledge: Knowledge) -> Iterator[FieldError]:
    if checks.sources is True:
        if not knowledge.files:
            yield place, say("annotations.no_sources"), _list_them(knowledge)
        return
    for index, alternatives in enumerate(checks.sources):
        for source in alternatives:
            if not is_url(source) and not knowledge.has(source):
                yield (*place, index), *_missing_source(source, knowledge)


def _missing_source(source: str, knowledge: Knowledge) -> tuple[str, str]:
    if several := knowledge.titled(source):
        return say("annotations.same_title", title=described(source)), suggestion("", several)
    path, _, anchor = source.partition("#")
    if path in knowledge.files:
        anchors = [section.anchor for section in knowledge.sections(path) if section.anchor]
        fix = suggestion(anchor, anchors) if anchors else say("annotations.no_headings")
        return say("annotations.no_section", path=path, section=described(anchor)), fix
    name = path.replace("\\", "/").rpartition("/")[2]
    same_name = (each for each in knowledge.files if each.rpartition("/")[2] == name)
    close = next(same_name, None) or nearest(path, knowledge.files, 0.8)
    cause = say("annotations.unknown_source", path=described(path))
    return cause, say("common.did_you_mean", name=close) if close else _list_them(knowledge)


def _list_them(knowledge: Knowledge) -> str:
    if knowledge.files:
        return say("annotations.unknown_source_fix")
    return say("annotations.no_sources_fix")


_MOST_REPEATS = 100_000
_PATTERN_SLIPS = {
    r"missing \)|unbalanced paren": "syntax.pattern_parenthesis",
    "unterminated character set": "syntax.pattern_bracket",
    "nothing to repeat|multiple repeat": "syntax.pattern_repeat",
    "character range|min repeat": "syntax.pattern_range",
    "escape": "syntax.backslash",
}


def _cached(find: Callable[[str], str | None]) -> Callable[[str], str | None]:
    """For each language apart."""
    cached = lru_cache(maxsize=4096)(lambda text, _: find(text))
    return lambda text: cached(text, say.language)


@_cached
def pattern_fault(pattern: str) -> str | None:
    import regex

    if _unrolled(pattern) > _MOST_REPEATS:
        return say("syntax.pattern_too_long", most=_MOST_REPEATS)
    try:
        regex.compile(pattern)
    except (regex.error, ValueError, OverflowError) as error:
        return reworded(str(error), _PATTERN_SLIPS)
    except RecursionError:
        return say("syntax.nested")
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


@_cached
def path_fault(expression: str) -> str | None:
    import jmespath
    from jmespath.exceptions import JMESPathError, ParseError
    from jmespath.functions import Functions

    try:
        nodes: list[Json] = [jmespath.compile(expression).parsed]
    except ParseError as error:
        return say("syntax.path_stops", n=error.lex_position + 1)
    except (JMESPathError, RecursionError):
        return say("syntax.path_unreadable")
    while nodes:  # the library looks a function up only when it comes to call it
        node = nodes.pop()
        nodes += [child for child in node["children"] if isinstance(child, dict)]
        if node["type"] == "function_expression" and node["value"] not in Functions.FUNCTION_TABLE:
            return say("syntax.path_function", name=node["value"])
    return None


def schema_fault(schema: dict[str, Json]) -> str | None:
    return _schema_fault(json.dumps(schema))


@_cached
def _schema_fault(text: str) -> str | None:
    from jsonschema import Draft202012Validator, SchemaError, validators

    schema = json.loads(text)
    if not isinstance(schema.get("$schema", ""), str):
        return say("syntax.schema_address")
    try:
        validators.validator_for(schema, default=Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        return say("syntax.schema_value", path=error.json_path, value=described(error.instance))
    return None
