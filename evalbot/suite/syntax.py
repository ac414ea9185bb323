"""Whether a regular expression, a JMESPath or a JSON Schema can work. Each says why not."""

import json
import re
from functools import lru_cache

from evalbot.values import Json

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
