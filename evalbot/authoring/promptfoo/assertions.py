"""promptfoo's assertions as a case's `expect`."""

import csv
import re
from dataclasses import dataclass, field
from typing import ClassVar

from evalbot.authoring.promptfoo.nunjucks import as_text
from evalbot.authoring.promptfoo.source import Losses, Unconvertible, mapping, plain_path
from evalbot.conversations.steps import listed
from evalbot.formats.documents import parse_yaml
from evalbot.messages import say
from evalbot.suite.validation import pattern_fault, schema_fault
from evalbot.values import Json

RUBRICS = ("llm-rubric", "model-graded-closedqa", "g-eval")
_CONTAINS = re.compile(r"(i?)contains(-all|-any)?")
_WORDS = re.compile(r"[\w€$£].*[\w€$£%]|\w", re.DOTALL)
_WHY_NOT = {
    "javascript": "promptfoo.is_code",
    "python": "promptfoo.is_code",
    "similar": "promptfoo.similar",
    "latency": "promptfoo.latency",
    "cost": "promptfoo.cost",
}


@dataclass
class Calls:
    TYPES: ClassVar = (
        "tool-call-f1",
        "trajectory:tool-used",
        "trajectory:tool-args-match",
        "trajectory:tool-sequence",
    )

    sequence: list[str] = field(default_factory=list)
    times: dict[str, int] = field(default_factory=dict)
    arguments: list[tuple[str, dict[str, Json]]] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)

    def add(self, name: str, assertion: dict[str, Json], wanted: bool) -> None:
        """Raises `Unconvertible`, after keeping whatever part it can."""
        value = assertion.get("value")
        keys = mapping(value)
        if name == "trajectory:tool-used":
            return self._used(value, wanted)
        if not wanted or str(assertion.get("threshold") or 1) not in ("1", "1.0"):
            raise Unconvertible(say("promptfoo.no_check", name=assertion["type"]))
        if name == "tool-call-f1":
            names = [each.strip() for each in value.split(",")] if isinstance(value, str) else value
            self._used(names, wanted)
        elif name == "trajectory:tool-args-match":
            args = mapping(keys.get("args", keys.get("arguments")))
            self.arguments.append((_names(value)[0], args))
        elif self.sequence:
            raise Unconvertible(say("promptfoo.second_sequence"))
        else:
            self.sequence = _names(keys.get("steps", value))
        if keys.get("mode") == "exact" or name == "tool-call-f1":
            raise Unconvertible(say("promptfoo.looser", name=name))
        return None

    def _used(self, value: Json, wanted: bool) -> None:
        least, most = mapping(value).get("min"), mapping(value).get("max")
        if (not wanted and least is None and most is None) or (wanted and most == 0):
            self.forbidden += _names(value)
            return
        least = 1 if least is None else least
        if not wanted or not isinstance(least, int) or not 0 < least <= 100:
            raise Unconvertible(say("promptfoo.call_count"))
        for tool in _names(value):
            self.times[tool] = max(self.times.get(tool, 0), least)
        if most is not None:
            raise Unconvertible(say("promptfoo.call_max"))

    def _calls(self) -> list[dict[str, Json]]:
        calls: list[dict[str, Json]] = [{"tool": tool} for tool in self.sequence]
        for tool, args in self.arguments:
            same = (call for call in calls if call["tool"] == tool and _agree(call, args))
            if (call := next(same, None)) is None:
                calls.append(call := {"tool": tool})
            call["args"] = call.get("args", {}) | args
        for tool, times in self.times.items():
            calls += [{"tool": tool}] * (times - sum(call["tool"] == tool for call in calls))
        return calls

    @property
    def loses_order(self) -> bool:
        """`ordered` would also place the calls that the sequence does not name."""
        return 1 < len(self.sequence) < len(self._calls())

    def action(self) -> dict[str, Json]:
        checks = {
            "calls": [call if call.get("args") else call["tool"] for call in self._calls()],
            "ordered": len(self.sequence) > 1 and not self.loses_order,
            "forbidden": self.forbidden,
        }
        return {key: value for key, value in checks.items() if value}


def _agree(call: dict[str, Json], args: dict[str, Json]) -> bool:
    return all(args.get(key, value) == value for key, value in call.get("args", {}).items())


def _names(value: Json) -> list[str]:
    names: list[Json] = [mapping(item).get("name", item) for item in listed(value)]
    if not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise Unconvertible(say("promptfoo.no_tool"))
    return names


@dataclass
class Expectation:
    losses: Losses
    """For what holds of the whole suite."""
    accuracy: dict[str, Json] = field(default_factory=dict)
    calls: Calls = field(default_factory=Calls)
    refusal: bool | None = None
    reference: str = ""

    def expect(self) -> dict[str, Json]:
        criteria = {
            "accuracy": self.accuracy,
            "action": self.calls.action(),
            "refusal": self.refusal,
        }
        return {name: checks for name, checks in criteria.items() if checks not in (None, {})}

    def add(self, assertion: dict[str, Json]) -> None:
        """Raises `Unconvertible`."""
        written, value = str(assertion.get("type")), assertion.get("value")
        name, wanted = written.removeprefix("not-"), not written.startswith("not-")
        part = plain_path(assertion.get("transform") or "output")
        if part != "@" and not (part and name in RUBRICS):
            raise Unconvertible(say("promptfoo.transform", name=written))
        if name in RUBRICS:
            self._rubric(value, part, wanted)
        elif found := _CONTAINS.fullmatch(name):
            self._contains(_items(value) if found[2] else _needed(value), found, wanted)
        elif name in ("equals", "starts-with", "regex"):
            self._shape(name, value, wanted)
        elif name == "is-refusal":
            self.refusal = wanted
        elif name == "is-json" and wanted:
            self._json(parse_yaml(value, "value").data if isinstance(value, str) else value)
        elif name in ("factuality", "model-graded-factuality") and wanted:
            self.reference = _needed(value)[0]
            self._append("judge", "reference")
        elif name in Calls.TYPES:
            self.calls.add(name, assertion, wanted)
        else:
            if written == "similar" and isinstance(value, str):
                self.reference = value
            raise Unconvertible(say(_WHY_NOT.get(name, "promptfoo.no_check"), name=written))

    def _append(self, key: str, *items: Json) -> None:
        there = self.accuracy.setdefault(key, [])
        there += [item for item in items if item not in there]

    def _rubric(self, value: Json, part: str | None, wanted: bool) -> None:
        subject = "the reply" if part == "@" else f"`{part}` in the reply's JSON"
        for rubric in _needed(value):
            ask = f"Does {subject} meet this requirement? {' '.join(rubric.split())}"
            self._append("judge", ask if wanted else {"ask": ask, "expect": False})

    def _contains(self, items: list[str], name: re.Match[str], wanted: bool) -> None:
        every, flags = name[2] != "-any", "(?i)" if name[1] else ""
        patterns = [_escaped(item) for item in items]
        if every and not wanted and items[1:]:  # only all of them together are forbidden
            together = "".join(f"(?=.*{pattern})" for pattern in patterns)
            self._append("not_matches", rf"{flags}(?s)\A{together}")
        elif not all(map(_WORDS.fullmatch, items)):  # signs count only in a pattern
            patterns = patterns if every else ["|".join(patterns)]
            self._append("matches" if wanted else "not_matches", *(flags + p for p in patterns))
        else:
            self.losses.add(say("promptfoo.whole_words"))
            alternatives = wanted and not every and items[1:]
            key = "contains" if wanted else "not_contains"
            self._append(key, *([items] if alternatives else items))

    def _shape(self, name: str, value: Json, wanted: bool) -> None:
        if isinstance(value, dict | list):
            if name != "equals" or not wanted:
                raise Unconvertible(say("promptfoo.not_text", name=name))
            return self._json({"const": value})
        text = as_text(value)
        if name != "regex":
            pattern = rf"\A{_escaped(text)}" + (r"\Z" if name == "equals" else "")
        elif why := pattern_fault(pattern := _from_javascript(_needed(value)[0])):
            raise Unconvertible(say("promptfoo.pattern", text=text, why=why))
        # A check's own text is trimmed.
        pattern = re.sub(r"\A | \Z", "[ ]", pattern)
        return self._append("matches" if wanted else "not_matches", pattern)

    def _json(self, schema: Json) -> None:
        schema = schema or None
        if schema and not isinstance(schema, dict):
            raise Unconvertible(say("promptfoo.schema_keys"))
        if schema and (why := schema_fault(schema)):
            raise Unconvertible(say("promptfoo.schema", why=why))
        schemas = [each for each in (self.accuracy.get("json"), schema) if isinstance(each, dict)]
        only = schemas[0] if schemas else True
        self.accuracy["json"] = {"allOf": schemas} if schemas[1:] else only


def _needed(value: Json) -> list[str]:
    texts = [as_text(item) for item in listed(value)]
    if not texts or not all(texts):
        raise Unconvertible(say("promptfoo.no_value"))
    return texts


def _items(value: Json) -> list[str]:
    if isinstance(value, str):
        row = next(csv.reader([" ".join(value.splitlines())], skipinitialspace=True), [])
        value = [item.strip() for item in row if item.strip()]
    return _needed(value)


def _escaped(text: str) -> str:
    """Unlike `re.escape`, it leaves spaces and dashes readable."""
    pattern = re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", text)
    return re.sub(r"\A | \Z", "[ ]", pattern.replace("\n", r"\n").replace("\t", r"\t"))


def _from_javascript(pattern: str) -> str:
    translated = re.sub(r"\\k<(\w+)>", r"(?P=\1)", pattern).replace("[^]", r"[\s\S]")
    # JavaScript's word characters are those of ASCII.
    return f"(?a){translated}" if re.search(r"\\[wWbB]", pattern) else translated
