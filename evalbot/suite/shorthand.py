"""A case in the shortest form that reads back the same."""

from evalbot.suite.case import Case
from evalbot.values import Json

_FACTS = ("contains", "sources", "includes")


def plain(case: Case) -> dict[str, Json]:
    data = case.model_dump(mode="json", exclude_defaults=True, exclude={"file", "line"})
    turns = [_alone(_with_expect(turn), "user") for turn in data["input"]]
    return _with_expect(data | {"input": turns[0] if len(turns) == 1 else turns})


def _with_expect(data: dict[str, Json]) -> dict[str, Json]:
    if "expect" not in data:
        return data
    return data | {"expect": {name: _checks(checks) for name, checks in data["expect"].items()}}


def _checks(checks: dict[str, Json]) -> Json:
    short = dict(checks)
    for key, items in checks.items():
        if key in _FACTS and isinstance(items, list):
            short[key] = [item[0] if len(item) == 1 else item for item in items]
        elif key in ("judge", "calls"):
            short[key] = [_alone(item, "ask" if key == "judge" else "tool") for item in items]
    if "judge" in short:
        short["judge"] = short.pop("judge")  # last, after what code checks
    return _alone(short, "expected") if short else True


def _alone(data: dict[str, Json], key: str) -> Json:
    return data[key] if list(data) == [key] else data
