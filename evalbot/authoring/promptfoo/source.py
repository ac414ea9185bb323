"""Reading a configuration and the files that it points at, and noting all that is left out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents import read_document
from evalbot.formats.globs import find_files, is_leftover
from evalbot.formats.text import display_path, read_text
from evalbot.messages import say
from evalbot.values import Json

_NAMED = 3

_PATH = re.compile(r"""(?:json|output|data)((?:\??\.[A-Za-z_]\w*|\[\d+\]|\[['"][\w-]+['"]\])*);?""")

DATA = (".yaml", ".yml", ".json", ".jsonl")
_CODE = re.compile(r"\.([cm]?[jt]s|py|rb|go|sh)(:[\w.]+)?$")
_ENTRY_POINT = re.compile(r"export default|module\.exports|def get_var")
_ADDRESS = re.compile(r"(?!file:)\w+://|exec:|package:|python:")


class Unconvertible(Exception):
    """Its text is a sentence for the person who converts."""


@dataclass
class Losses:
    cases: dict[str, dict[str, None]] = field(default_factory=dict)
    """For each sentence, the ids of the cases that it is about."""

    def add(self, sentence: str, case: str | None = None) -> None:
        self.cases.setdefault(sentence, {}).update({case: None} if case else {})

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except Unconvertible as error:
            self.add(str(error))
        except BadInput as error:
            self.add(say("promptfoo.file_left_out", why=error.problems[0]))

    def sentences(self) -> list[str]:
        """Those about particular cases come last."""
        ordered = sorted(self.cases.items(), key=lambda item: bool(item[1]))
        return [f"{sentence}{_which(list(ids))}" for sentence, ids in ordered]


def _which(ids: list[str]) -> str:
    named, more = ", ".join(ids[:_NAMED]), len(ids[_NAMED:])
    key = "promptfoo.in_more_cases" if more else "promptfoo.in_cases"
    return f" {say(key, ids=named, n=more)}" if ids else ""


def plain_path(code: Json) -> str | None:
    """`json.choices[0].text` as the JMESPath `choices[0].text`; `None` for any other code."""
    if not (found := _PATH.fullmatch(str(code).strip())):
        return None
    return re.sub(r"""\[['"](.*?)['"]\]""", r'."\1"', found[1].replace("?", "")).lstrip(".") or "@"


def mapping(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def is_file(value: Json) -> bool:
    return isinstance(value, str) and value.startswith("file://")


@dataclass(frozen=True)
class FileReader:
    folder: Path

    def paths(self, reference: str, *, code_too: bool = False) -> list[Path]:
        name = reference.removeprefix("file://")
        if _ADDRESS.match(reference):
            raise Unconvertible(say("promptfoo.never_fetched", name=reference.partition("?")[0]))
        if _CODE.search(name) and not code_too:
            raise Unconvertible(say("promptfoo.never_run", name=reference))
        # What is read here ends up in a file of cases, which people commit.
        found = [each for each in find_files(self.folder, [name]) if not is_leftover(each)]
        if not found:
            raise Unconvertible(say("promptfoo.no_file", name=reference))
        return [self.folder / each for each in found]

    def contents(self, reference: str) -> list[Json]:
        return [
            read_document(path).data if path.suffix in DATA else read_text(path).strip()
            for path in self.paths(reference)
        ]

    def values(self, reference: str) -> list[Json]:
        """For a variable. A source file that offers promptfoo nothing to call is a sample text."""
        if _CODE.search(reference) and not re.search(r":\w+$", reference):
            texts = [read_text(path).strip() for path in self.paths(reference, code_too=True)]
            if not any(map(_ENTRY_POINT.search, texts)):
                return texts
        return self.contents(reference)

    def loaded(self, value: Json) -> Json:
        return self.contents(value)[0] if is_file(value) else value


def read_configuration(path: Path, files: FileReader, losses: Losses) -> dict[str, Json]:
    if _CODE.search(path.name):
        cause = say("promptfoo.config_is_code")
        raise BadInput(Problem(cause, say("promptfoo.config_is_code_fix"), display_path(path)))
    data = read_document(path).data
    data = {"tests": data} if isinstance(data, list) else data
    resolved = _References(display_path(path), files, losses).resolve(data, data, 0)
    if not isinstance(resolved, dict):
        raise BadInput(Problem(say("promptfoo.not_a_config"), file=display_path(path)))
    return resolved


@dataclass
class _References:
    file: str
    files: FileReader
    losses: Losses
    values: int = 0

    def resolve(self, value: Json, root: Json, depth: int) -> Json:
        self.values += 1
        if depth > limits.NESTING or self.values > limits.YAML_VALUES:
            cause = say("promptfoo.circle")
            raise BadInput(Problem(cause, say("promptfoo.circle_fix"), self.file))
        if isinstance(value, list):
            return [self.resolve(item, root, depth + 1) for item in value]
        if not isinstance(value, dict):
            return value
        # The pointers within a JSON Schema are its own.
        kept = {"value"} if "json" in str(value.get("type")) and "$ref" not in value else set()
        kept |= {"parameters", "schema"}
        own = {k: v if k in kept else self.resolve(v, root, depth + 1) for k, v in value.items()}
        found = None
        if isinstance(value.get("$ref"), str):
            with self.losses.noting():
                found = self._target(own.pop("$ref"), root)
        if found is None:
            return own
        target = self.resolve(*found, depth + 1)
        return target | own if isinstance(target, dict) else target

    def _target(self, pointer: str, root: Json) -> tuple[Json, Json]:
        name, _, path = pointer.partition("#")
        value = root = self.files.contents(name)[0] if name else root
        try:
            for step in filter(None, unquote(path).split("/")):
                key = step.replace("~1", "/").replace("~0", "~")
                value = value[int(key) if isinstance(value, list) else key]
        except (LookupError, TypeError, ValueError):
            raise Unconvertible(say("promptfoo.dead_pointer", pointer=pointer)) from None
        return value, root
