"""Checks on the shape of a reply: its length, its JSON, its label."""

import json
import re
from typing import Literal, NoReturn

from evalbot.grading.explain import Explain
from evalbot.grading.facts import same
from evalbot.grading.grades import Grade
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
    pieces = re.split(r"(?m)^ {0,3}```+|(?<!`)```++\Z", text)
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
    from evalbot.grading.schemas import check_schema

    return check_schema(schema, value, explain)
