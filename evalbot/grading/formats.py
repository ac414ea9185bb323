"""Checks on the shape of a reply: its length, its JSON, its label."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NoReturn

from evalbot.grading.explain import Explain
from evalbot.grading.facts import same
from evalbot.grading.grades import Grade
from evalbot.grading.patterns import Undecided, search
from evalbot.grading.sentences import sentences
from evalbot.trace import Reply
from evalbot.values import Json


def check_sentences(most: int, texts: list[str], explain: Explain) -> Grade:
    count = max(len(sentences(text)) for text in texts)
    key = "accuracy.short_enough" if count <= most else "accuracy.too_long"
    return Grade(count <= most, explain.say(key, n=count, most=most))


def check_one_of(choices: tuple[str, ...], text: str, explain: Explain) -> Grade:
    if chosen := next((choice for choice in choices if same(text, choice)), None):
        return explain.passed("accuracy.is", got=explain.quote(chosen))
    expected = explain.quotes(choices, "or")
    return explain.failed("accuracy.not_one_of", expected=expected, got=explain.quote(text))


def check_category(category: str, reply: Reply, explain: Explain) -> Grade:
    got, expected = _category(reply), explain.quote(category)
    if same(got, category):
        return explain.passed("accuracy.category", got=expected)
    return explain.failed("accuracy.wrong_category", expected=expected, got=explain.quote(got))


def _category(reply: Reply) -> str:
    if reply.category is not None:
        return reply.category
    try:
        label = read_json(reply.text)["category"]
    except (ValueError, TypeError, KeyError):
        return reply.text
    return label if isinstance(label, str) else json.dumps(label, ensure_ascii=False)


def read_json(text: str) -> Json:
    """The reply as JSON, bare or in its only Markdown fence. Raises `ValueError`."""

    def refuse(constant: str) -> NoReturn:
        raise ValueError(constant)  # Python reads NaN and Infinity, which are not JSON

    text = text.strip().removeprefix("\ufeff")
    pieces = re.split(r"(?m)^ {0,3}```+|```+\Z", text)
    if len(pieces) == 3:
        text = re.sub(r"(?i)\A *json\w*", "", pieces[1])
    try:
        return json.loads(text, parse_constant=refuse)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def check_json(schema: Literal[True] | dict[str, Json], text: str, explain: Explain) -> Grade:
    try:
        value = read_json(text)
    except ValueError:
        return explain.failed("accuracy.not_json", got=explain.quote(text))
    if schema is True:
        return explain.passed("accuracy.json")
    return _check_schema(schema, value, explain)


def _check_schema(schema: dict[str, Json], value: Json, explain: Explain) -> Grade:
    from jsonschema.exceptions import SchemaError, best_match
    from referencing.exceptions import Unresolvable

    try:
        validator = _validator(json.dumps(schema, default=str))
        _try_key_patterns(schema, value)
        error = best_match(validator.iter_errors(value))
    except Unresolvable as missing:
        return explain.not_graded("accuracy.schema_ref", ref=explain.names([missing.ref]))
    except SchemaError as wrong:
        return explain.not_graded("accuracy.schema_invalid", why=explain.cut(wrong.message))
    except (Undecided, RecursionError, OverflowError):
        return explain.not_graded("accuracy.schema_slow")
    if error is None:
        return explain.passed("accuracy.schema")
    place, why = explain.names([error.json_path]), explain.cut(error.message)
    return explain.failed("accuracy.off_schema", place=place, why=why)


def _try_key_patterns(schema: Json, value: Json) -> None:
    """jsonschema runs `patternProperties` with no time-out, so each is first run with one."""
    found = (each.get("patternProperties") for each in _objects(schema))
    for pattern in {pattern for each in found if isinstance(each, dict) for pattern in each}:
        for key in {key for each in _objects(value) for key in each}:
            search(pattern, key)


def _objects(value: Json) -> Iterator[dict[str, Json]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _objects(item)


@lru_cache(maxsize=256)
def _validator(source: str) -> Any:
    from jsonschema import Draft202012Validator, ValidationError, validators
    from referencing import Registry

    def pattern(_validator: Any, wanted: str, value: Json, _schema: Json) -> Iterator[Any]:
        if isinstance(value, str) and search(wanted, value) is None:
            yield ValidationError(f"{value!r} does not match {wanted!r}")

    schema = json.loads(source)
    draft = validators.validator_for(schema, default=Draft202012Validator)
    draft.check_schema(schema)
    timed = validators.extend(draft, {"pattern": pattern})  # type: ignore[no-untyped-call]
    # With an empty registry, a remote `$ref` is an error instead of a download.
    return timed(schema, registry=Registry(), format_checker=draft.FORMAT_CHECKER)
