"""promptfoo's assertions on tools. There each stands alone; here calls pair one to one."""

from dataclasses import dataclass, field
from typing import ClassVar

from evalbot.authoring.promptfoo.losses import Unconvertible, listed, mapping
from evalbot.values import Json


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
            raise Unconvertible(f"`{assertion['type']}` is left out: no check does it.")
        if name == "tool-call-f1":
            names = [each.strip() for each in value.split(",")] if isinstance(value, str) else value
            self._used(names, wanted)
        elif name == "trajectory:tool-args-match":
            args = mapping(keys.get("args", keys.get("arguments")))
            self.arguments.append((_names(value)[0], args))
        elif self.sequence:
            raise Unconvertible("A second sequence of tools is left out.")
        else:
            self.sequence = _names(keys.get("steps", value))
        if keys.get("mode") == "exact" or name == "tool-call-f1":
            raise Unconvertible(f"`{name}` now lets further reads and arguments pass.")
        return None

    def _used(self, value: Json, wanted: bool) -> None:
        least, most = mapping(value).get("min"), mapping(value).get("max")
        if (not wanted and least is None and most is None) or (wanted and most == 0):
            self.forbidden += _names(value)
            return
        least = 1 if least is None else least
        if not wanted or not isinstance(least, int) or not 0 < least <= 100:
            raise Unconvertible("A count of calls is left out: no check does it.")
        for tool in _names(value):
            self.times[tool] = max(self.times.get(tool, 0), least)
        if most is not None:
            raise Unconvertible("A `max` of calls is left out: only further writes are errors.")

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
        raise Unconvertible("An assertion on tools is left out: it names none, or a pattern.")
    return names
