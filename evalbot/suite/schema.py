"""JSON Schemas for editors, made from the models, with the short forms that the models accept."""

import ast
import inspect
import textwrap
from itertools import pairwise
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from evalbot.suite.case import Case
from evalbot.suite.case_files import CompactCase
from evalbot.suite.config import Config
from evalbot.suite.fields import YES_OR_NO, as_list
from evalbot.values import Json

Schema = dict[str, Json]
Subject = Literal["config", "cases"]

FILES: dict[Subject, str] = {"config": "evalbot.schema.json", "cases": "cases.schema.json"}

_DRAFT = "http://json-schema.org/draft-07/schema#"  # the newest that every editor knows
_VARIABLE: Schema = {"type": "string", "pattern": r"\$\{"}


def json_schema(subject: Subject) -> Schema:
    if subject == "config":
        schema = Config.model_json_schema(schema_generator=_WithVariables)
        schema["properties"]["$schema"] = {"type": "string"}
        return {"$schema": _DRAFT, "title": "evalbot.yml"} | schema
    one = TypeAdapter[Any](Case | CompactCase).json_schema(schema_generator=_AsWritten)
    definitions = one.pop("$defs")
    many = {"type": "array", "items": one}
    wrapped = {"type": "object", "properties": {"cases": many}, "required": ["cases"]}
    forms = [many, wrapped, *one["anyOf"]]
    return {"$schema": _DRAFT, "title": "evalbot cases", "anyOf": forms, "$defs": definitions}


def descriptions(model: type) -> dict[str, str]:
    """The docstring under each field. Pydantic could read them, but on every start."""
    found = {}
    for each in reversed(model.__mro__):
        if each.__module__.startswith("evalbot."):
            [definition] = ast.parse(textwrap.dedent(inspect.getsource(each))).body
            for field, after in pairwise(ast.iter_child_nodes(definition)):
                match field, after:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        found[name] = " ".join(text.split())
    return found


class _AsWritten(GenerateJsonSchema):
    """With a model's `short_form`, and the lone item that may stand for a list."""

    def model_schema(self, schema: core_schema.ModelSchema) -> Schema:
        model: Any = schema["cls"]
        result = super().model_schema(schema)
        del result["title"]
        for name, text in descriptions(model).items():
            key = model.model_fields[name].alias or name
            result["properties"].get(key, {})["description"] = text
        if not hasattr(model, "short_form"):
            return result
        about = {"description": result.pop("description")} if "description" in result else {}
        return about | _any_of(result, model.short_form)

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> Schema:
        result = super().function_before_schema(schema)
        # `json_schema_input_type` cannot say this of `Many[T]`: pydantic does not fill in its `T`.
        is_many = schema["function"]["function"] is as_list
        return _any_of(result, result["items"]) if is_many else result

    def bool_schema(self, schema: core_schema.BoolSchema) -> Schema:
        return dict(YES_OR_NO)

    def nullable_schema(self, schema: core_schema.NullableSchema) -> Schema:
        return self.generate_inner(schema["schema"])  # people leave the key out

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> Schema:
        result = super().default_schema(schema)
        return {k: v for k, v in result.items() if k != "default" or v not in (None, "", [])}

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> Schema:
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class _WithVariables(_AsWritten):
    def int_schema(self, schema: core_schema.IntSchema) -> Schema:
        return _any_of(super().int_schema(schema), _VARIABLE)

    def float_schema(self, schema: core_schema.FloatSchema) -> Schema:
        return _any_of(super().float_schema(schema), _VARIABLE)

    def literal_schema(self, schema: core_schema.LiteralSchema) -> Schema:
        return _any_of(super().literal_schema(schema), _VARIABLE)


def _any_of(*schemas: Schema) -> Schema:
    forms = [
        form for each in schemas for form in (each["anyOf"] if [*each] == ["anyOf"] else [each])
    ]
    return {"anyOf": forms} if forms[1:] else forms[0]
