"""GitHub's own description of its REST API, as a check on the stand-in and on evalbot."""

import json
import re
from functools import cache

import pytest
from openapi_schema_validator import OAS30Validator

from tests.support.project import ROOT

DESCRIPTION = ROOT / ".tools/node_modules/@octokit/openapi/generated/api.github.com.json"
needs_description = pytest.mark.skipif(
    not DESCRIPTION.exists(),
    reason="GitHub's OpenAPI description is absent: npm install --prefix .tools @octokit/openapi",
)


def departures(request):
    """How a request and its answer differ from GitHub's. The stand-in may leave fields out."""
    operation = _operation(request)
    if operation is None:
        return ["no such operation"]
    parameters = {_resolve(each)["name"] for each in operation.get("parameters", [])}
    found = [f"unknown parameter {name}" for name in request.query.keys() - parameters]
    if request.data:
        found += _check(request.json, operation["requestBody"], whole=True)
    answer = request.answer
    if answer and str(answer.status) in operation["responses"]:
        if answer.body is not None:
            found += _check(answer.body, _resolve(operation["responses"][str(answer.status)]))
    elif answer and answer.status != 403:  # any operation may be denied
        found.append(f"undocumented status {answer.status}")
    return found


@cache
def _description():
    return json.loads(DESCRIPTION.read_bytes())


def _operation(request):
    paths = _description()["paths"]
    fitting = [path for path in paths if re.fullmatch(re.sub("{.+?}", "[^/]+", path), request.path)]
    closest = min(fitting, key=lambda path: path.count("{"), default=None)
    return paths.get(closest, {}).get(request.method.lower())


def _resolve(node):
    while "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        node = _description()["components"][section][name]
    return node


def _check(body, content, whole=False):
    schema = content["content"]["application/json"]["schema"]
    validator = OAS30Validator(
        _exact(schema, body, whole), format_checker=OAS30Validator.FORMAT_CHECKER
    )
    return [f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(body)]


def _exact(schema, value, whole):
    """The schema as deep as `value` goes, refusing fields that GitHub does not describe."""
    schema = dict(_resolve(schema))
    for part in map(_resolve, schema.pop("allOf", [])):
        fields = schema.get("properties", {}) | part.get("properties", {})
        schema |= part | {"properties": fields}
    schema.pop("discriminator", None)
    if not whole:
        schema.pop("required", None)
    if choices := schema.pop("oneOf", None) or schema.pop("anyOf", None):
        schema["anyOf"] = [_exact(choice, value, whole) for choice in choices]
    if "properties" in schema:
        fields = value if isinstance(value, dict) else {}
        schema["additionalProperties"] = False
        schema["properties"] = {
            name: _exact(each, fields[name], whole)
            for name, each in schema["properties"].items()
            if name in fields
        }
    if "items" in schema:
        items = value if isinstance(value, list) else []
        schema["items"] = _exact(schema["items"], items[0], whole) if items else {}
    return schema
