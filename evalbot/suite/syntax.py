"""Whether a regular expression, a JMESPath or a JSON Schema can work. Each says why not."""

import json
from functools import lru_cache

from evalbot.values import Json


@lru_cache(maxsize=4096)
def pattern_fault(pattern: str) -> str | None:
    import regex

    try:
        regex.compile(pattern)
    except (regex.error, ValueError, OverflowError) as error:
        return str(error)
    except RecursionError:
        return "it is nested too deeply"
    return None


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
