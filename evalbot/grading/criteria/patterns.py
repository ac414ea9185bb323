"""A team's regular expressions and JSON Schemas, run so that none can hang."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from evalbot.grading.grades import Explain, Grade
from evalbot.suite.validation import pattern_fault
from evalbot.values import Json

if TYPE_CHECKING:
    import regex

SECONDS = 1.0


class Undecided(Exception):
    """The pattern is `invalid`, or too `slow` on this text."""


def search(pattern: str, text: str) -> str | None:
    """The first match. The pattern is taken literally: case and accents count."""
    try:
        found = _compiled(pattern).search(text, timeout=SECONDS)
    except (TimeoutError, MemoryError):
        raise Undecided("slow") from None
    return found[0] if found else None


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> "regex.Pattern[str]":
    import regex  # unlike `re`, it has a time-out

    if pattern_fault(pattern):  # those of a schema were not checked when it was read
        raise Undecided("invalid")
    return regex.compile(pattern)


def check_schema(schema: dict[str, Json], value: Json, explain: Explain) -> Grade:
    """With no download, and no pattern that can hang."""
    from jsonschema.exceptions import SchemaError, best_match
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    try:
        draft = _draft(json.dumps(schema, default=str))
        # With an empty registry, a remote `$ref` is an error instead of a download.
        validator = draft(
            _tamed(schema, set(_keys(value))),
            registry=Registry(),
            format_checker=draft.FORMAT_CHECKER,
        )
        error = best_match(validator.iter_errors(value))
    except Unresolvable as missing:
        return explain.not_graded("accuracy.schema_ref", ref=explain.names([missing.ref]))
    except SchemaError as wrong:
        path, got = explain.cut(wrong.json_path), explain.names(_as_json([wrong.instance]))
        why = explain.say("syntax.schema_value", path=path, value=got)
        return explain.not_graded("accuracy.schema_invalid", why=why)
    except (Undecided, RecursionError, OverflowError):
        return explain.not_graded("accuracy.schema_slow")
    if error is None:
        return explain.passed("accuracy.schema")
    place, why = explain.names([error.json_path]), _why(error, explain)
    return explain.failed("accuracy.off_schema", place=place, why=why)


def _why(error: Any, explain: Explain) -> str:
    """The usual faults in the suite's language, and the others in jsonschema's words."""
    say, got = explain.say, explain.names(_as_json([error.instance]))
    match error.validator, error.validator_value:
        case "required", [*keys]:
            missing = [key for key in keys if key not in error.instance]
            return say("accuracy.schema_lacks", keys=explain.names(missing), n=len(missing))
        case ("type", [*types]) | ("type", str(types)):
            names = [types] if isinstance(types, str) else map(str, types)
            return say("accuracy.schema_type", got=got, types=explain.names(names, "or"))
        case "enum", [_, *_] as choices:
            expected = explain.names(_as_json(choices), "or")
            return say("accuracy.schema_choice", got=got, expected=expected)
        case "pattern", wanted:
            return say("accuracy.schema_pattern", got=got, pattern=explain.names([wanted]))
    return explain.cut(error.message)


def _as_json(values: list[Json]) -> list[str]:
    return [json.dumps(each, ensure_ascii=False, default=str) for each in values]


@lru_cache(maxsize=256)
def _draft(source: str) -> Any:
    from jsonschema import Draft202012Validator, validators

    schema = json.loads(source)
    known = isinstance(schema.get("$schema"), str)
    draft = validators.validator_for(schema if known else {}, default=Draft202012Validator)
    draft.check_schema(schema)
    return validators.extend(draft, {"pattern": _pattern})  # type: ignore[no-untyped-call]


def _pattern(_validator: Any, wanted: str, value: Json, _schema: Json) -> Iterator[Exception]:
    from jsonschema import ValidationError

    if isinstance(value, str) and search(wanted, value) is None:
        yield ValidationError(wanted)


def _tamed(schema: Json, keys: set[str]) -> Json:
    """jsonschema runs key patterns itself, with no time-out: it gets the keys that they match.

    `$schema` goes too, as it would bring back the stock validator.
    """
    if isinstance(schema, list):
        return [_tamed(each, keys) for each in schema]
    if not isinstance(schema, dict):
        return schema
    tamed = {name: _tamed(part, keys) for name, part in schema.items()}
    if isinstance(tamed.get("$schema"), str):
        del tamed["$schema"]
    if isinstance(by_pattern := tamed.get("patternProperties"), dict):
        tamed["patternProperties"] = {
            f"(?#{number}){_matching(pattern, keys)}": part
            for number, (pattern, part) in enumerate(by_pattern.items())
        }
    return tamed


def _matching(pattern: str, keys: set[str]) -> str:
    matched = [re.escape(key) for key in sorted(keys) if search(pattern, key) is not None]
    return rf"\A(?:{'|'.join(matched)})\Z" if matched else "(?!)"


def _keys(value: Json) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _keys(item)
