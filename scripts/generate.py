"""Writes `schemas/` and `docs/reference.md` from the code: `python scripts/generate.py`."""

import ast
import inspect
import json
from collections.abc import Iterable, Iterator
from enum import EnumType
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args, get_type_hints

import typer

from evalbot.cli import COMMANDS
from evalbot.formats import limits
from evalbot.suite.schema import FILES, Schema, json_schema
from evalbot.suite.sheets.columns import MESSAGE, NAMES, VERDICTS

ROOT = Path(__file__).parents[1]

PAGE = """\
<!-- Written by scripts/generate.py. Edit that, or the docstrings of the models. -->
# Reference

[Configuration](#configuration) · [Cases](#cases) · [Columns](#columns) · [Commands](#commands) ·
[Exit statuses](#exit-statuses) · [Limits](#limits)

## Configuration

```yaml
# evalbot.yml
cases: cases/
knowledge: [kb/**]
target:
  type: command
  run: python bot.py
timeout: ${{BOT_TIMEOUT:-30}}
```

- Paths start from this file's folder. Each names a file, a folder or a glob (`*`, `**`, `{{a,b}}`).
  One that starts with `!` excludes, and needs quotes in YAML.
- Wherever a list is expected, one item may stand alone. An unknown key is an error.
- `${{VAR}}` and `${{VAR:-default}}` expand in this file only; `$${{VAR}}` stays as `${{VAR}}`.
  An empty variable counts as unset. Under `target` and `judge`, a variable is read only when the
  call is made, and results store its name rather than its value. Elsewhere it must be set when the
  file is read.
- `evalbot schema --out DIR` writes the JSON Schemas that [`schemas/`](../schemas) holds. For
  completion in an editor, start a YAML file with `# yaml-language-server: $schema=PATH`.

{config}

## Cases

[Case files](case-files.md) explains the formats.

{cases}

## Columns

The headers that a sheet of cases may use, whatever their case, accents and punctuation. Any other
key goes by its dotted path.

{columns}

## Commands

Reports go to stdout, progress and messages to stderr.

{commands}

## Exit statuses

| Status | Meaning |
|---|---|
| 0 | Passed. For `run`: every case was evaluated. |
| 1 | Blocked by the gate. It wins over 3. |
| 2 | Bad input or configuration. |
| 3 | Could not evaluate. |

## Limits

Past one of these, evalbot stops with status 2 and names it.

{limits}
"""

_WORDS = {"string": "text", "integer": "whole number", "number": "number", "object": "mapping"}


def generated() -> dict[str, str]:
    """The content of each file, by its path in the repository."""
    config, cases = schemas = [json_schema(subject) for subject in FILES]
    page = PAGE.format(
        config=Keys(config["$defs"]).tables(config),
        cases=Keys(cases["$defs"]).tables(cases["$defs"]["Case"]),
        columns=table(("Key", "English", "French"), columns()),
        commands="\n\n".join(part for name in COMMANDS for part in command(name)),
        limits=table(("Limit", "Most"), limit_rows()),
    )
    texts = (f"{json.dumps(schema, ensure_ascii=False, indent=2)}\n" for schema in schemas)
    files = {f"schemas/{name}": text for name, text in zip(FILES.values(), texts, strict=True)}
    return files | {"docs/reference.md": page}


def table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [header, ("---",) * len(header), *rows]
    cells = ((cell.replace("|", "\\|") for cell in line) for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


class Keys:
    """A table for each section, at the first key that leads to it."""

    def __init__(self, definitions: dict[str, Schema]) -> None:
        self.definitions = definitions
        self.titles: dict[str, str] = {}
        self.rows: dict[str, list[tuple[str, ...]]] = {}
        self.waiting: list[tuple[str, str, Schema]] = []

    def tables(self, root: Schema) -> str:
        parts = [self._table(root, "", "")]
        while self.waiting:
            title, path, section = self.waiting.pop(0)
            later, self.waiting = self.waiting, []
            parts += [f"### `{title}`", self._table(section, f"{path}.", title)]
            self.waiting += later
        return "\n\n".join(parts)

    def _table(self, section: Schema, prefix: str, title: str) -> str:
        required = section.get("required", ())
        keys = {key: field for key, field in section["properties"].items() if key != "$schema"}
        if isinstance(others := section.get("additionalProperties"), dict):
            keys["NAME"] = others | {"description": "A criterion that the configuration declares."}
        ordered = sorted(keys, key=lambda key: key not in required)
        rows = [
            (
                f"`{key}`",
                self._value(keys[key], prefix + key),
                "required" if key in required else _default(keys[key]),
                keys[key].get("description", ""),
            )
            for key in ordered
        ]
        shared = {
            other: [row for row in rows if row in there] for other, there in self.rows.items()
        }
        self.rows[title] = rows
        other = max(shared, key=lambda other: len(shared[other]), default="")
        same = shared[other] if other and len(shared[other]) > 3 else []
        own = [row for row in rows if row not in same]
        parts = [table(("Key", "Value", "Default", "Meaning"), own)] if own else []
        if same:
            parts.append(f"As in [`{other}`](#{_anchor(other)}): {', '.join(r[0] for r in same)}.")
        return "\n\n".join(parts)

    def _value(self, field: Schema, path: str) -> str:
        forms = [form for form in field.get("anyOf", [field]) if form.get("pattern") != r"\$\{"]
        if lists := [form for form in forms if form.get("type") == "array"]:
            flags = [form for form in forms if "enum" in form]
            items = f"list of {self._value(lists[0]['items'], path)}"
            return " or ".join([*(self._form(form, path) for form in flags), items])
        words: dict[str, str] = {}
        for word in (self._form(form, path) for form in forms):
            words.setdefault(word.lower(), word)  # `get` is another spelling of `GET`
        return " or ".join(words.values())

    def _form(self, form: Schema, path: str) -> str:
        if "$ref" in form:
            return self._section(form["$ref"].rpartition("/")[2], path)
        if choices := form.get("enum", [form["const"]] if "const" in form else None):
            shown = (each for each in choices if each not in ("yes", "no"))
            return " or ".join(f"`{json.dumps(each).strip(chr(34))}`" for each in shown)
        if isinstance(values := form.get("additionalProperties"), dict):
            return f"mapping to {self._value(values, f'{path}.NAME')}"
        sort = form.get("type")
        return "text" if isinstance(sort, list) else _WORDS.get(str(sort), "any JSON")

    def _section(self, name: str, path: str) -> str:
        section, *short = self.definitions[name].get("anyOf", [self.definitions[name]])
        if name not in self.titles:
            tag = section["properties"].get("type") if path == "target" else None
            tags = self._value(tag, "").replace("`", "") if tag else ""
            self.titles[name] = f"{path}: {tags}" if tags else path
            self.waiting.append((self.titles[name], path, section))
        title = self.titles[name]
        link = f"[{title.partition(': ')[2] or 'section'}](#{_anchor(title)})"
        return " or ".join([*(self._form(form, path) for form in short), link])


def _anchor(title: str) -> str:
    return "".join(sign for sign in title.lower() if sign not in ".:").replace(" ", "-")


def _default(field: Schema) -> str:
    if "default" not in field:
        return ""
    return f"`{json.dumps(field['default']).replace(chr(34), '')}`"


def columns() -> Iterator[tuple[str, ...]]:
    for place, (english, french) in NAMES.items():
        steps = (str(step) for step in place if step not in ("expect", "expected"))
        key = {MESSAGE: "`input`", ("input",): "`input`, a turn on each line"}.get(place)
        if verdict := VERDICTS.get(str(place[0])):
            key = f"`examples`, one that is {verdict}"
        yield key or f"`{'.'.join(steps)}`", english, french


def command(name: str) -> Iterator[str]:
    function, app = (
        getattr(import_module(f"evalbot.cli.{COMMANDS[name]}"), name),
        typer.Typer(add_completion=False),
    )
    if isinstance(function, typer.Typer):
        yield from described(f"evalbot {name}", typer.main.get_group(function))
    else:
        app.command(name)(function)
        yield from described(f"evalbot {name}", typer.main.get_command(app))


def described(name: str, command: Any) -> Iterator[str]:
    yield f"### `{name}`"
    yield inspect.cleandoc(command.help or "")
    types = get_type_hints(inspect.unwrap(command.callback)) if command.callback else {}
    shown = [each for each in command.params if not getattr(each, "hidden", False)]
    if rows := [parameter(each, types[each.name]) for each in shown if each.name in types]:
        yield table(("Argument or option", "Default", "Meaning"), rows)
    for inner, each in getattr(command, "commands", {}).items():
        yield from described(f"{name} {inner}", each)


def parameter(each: Any, annotation: Any) -> tuple[str, ...]:
    choices = "|".join(choices_of(annotation))
    if each.param_type_name == "argument":
        name = (choices or each.metavar or each.name.upper()) + "..." * (each.nargs == -1)
    else:
        value = "" if each.is_flag else choices or each.metavar or each.opts[-1].lstrip("-").upper()
        name = f"{', '.join([*each.opts, *each.secondary_opts])} {value}".strip()
    default = f"`{each.default}`" if each.default and not callable(each.default) else ""
    return f"`{name}`", "required" if each.required else default, each.help or ""


def choices_of(annotation: Any) -> list[str]:
    if isinstance(annotation, str):
        return [annotation]
    if isinstance(annotation, EnumType):
        return [each.value for each in annotation]
    return [choice for each in get_args(annotation) for choice in choices_of(each)]


def limit_rows() -> Iterator[tuple[str, ...]]:
    for statement, after in pairwise(ast.parse(inspect.getsource(limits)).body):
        match statement, after:
            case ast.Assign(value=ast.Constant(int(most))), ast.Expr(ast.Constant(str(meaning))):
                yield meaning.rstrip("."), f"{most:,}"


if __name__ == "__main__":
    for path, content in generated().items():
        (ROOT / path).parent.mkdir(exist_ok=True)
        (ROOT / path).write_text(content, encoding="utf-8", newline="\n")
