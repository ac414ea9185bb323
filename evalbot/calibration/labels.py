"""People's answers to the judge's questions, in a file that only ever grows.

Each entry carries all that the person saw, so it outlives the result and the bot that replied.
"""

import datetime
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from evalbot import keys
from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import parse_yaml
from evalbot.formats.sheets import flag
from evalbot.formats.text import display_path, read_text
from evalbot.jsondata import map_leaves
from evalbot.messages import say
from evalbot.suite.fields import Phrase, Text
from evalbot.suite.writing import to_yaml
from evalbot.values import Json, Value


def _as_answer(value: object) -> bool:
    answer = flag(str(value))
    if answer is None:
        raise ValueError(say("label.yes_or_no"))
    return answer


class Step(Value):
    """One thing that was said, or one call."""

    user: Text | None = None
    assistant: Annotated[Text, AfterValidator(str.strip)] | None = None
    tool: Text | None = None
    args: Json = None
    result: Json = None
    error: Text | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> "Step":
        if [self.user, self.assistant, self.tool].count(None) != 2:
            raise ValueError(say("label.one_thing"))
        return self


class Item(Value):
    """One question about one reply, with what the judge is shown."""

    case: Text = ""
    question: Phrase
    sources: dict[str, Text] = Field(default_factory=dict)
    context: dict[str, Json] = Field(default_factory=dict)
    reference: Text = ""
    conversation: Annotated[tuple[Step, ...], Field(min_length=1)]
    last_reply_only: bool = False

    @cached_property
    def material(self) -> dict[str, Json]:
        parts = set(Item.model_fields) - {"case", "question"}
        return self.model_dump(mode="json", include=parts, exclude_defaults=True)

    @cached_property
    def id(self) -> str:
        return keys.label(normalised([self.question, self.material]))

    @cached_property
    def reply_id(self) -> str:
        said = [[step.user, step.assistant] for step in self.conversation]
        return keys.labelled_reply(normalised(said))

    @property
    def row(self) -> str:
        """Its name in a spreadsheet."""
        return self.id

    @property
    def reply(self) -> str:
        return next((step.assistant for step in reversed(self.conversation) if step.assistant), "")

    def labelled(self, answer: bool, reason: str, by: str) -> "Label":
        fields = {name: getattr(self, name) for name in Item.model_fields}
        return Label(**fields, answer=answer, reason=reason, by=by, date=datetime.date.today())


class Label(Item):
    answer: Annotated[bool, BeforeValidator(_as_answer)]
    reason: Text | None = None
    by: Phrase
    date: datetime.date | None = None


@dataclass(frozen=True)
class Labelled:
    """Every label of one item, oldest first."""

    history: tuple[Label, ...]

    @property
    def item(self) -> Item:
        return self.history[0]

    @property
    def current(self) -> list[Label]:
        return list({_person(label.by): label for label in self.history}.values())

    @property
    def answer(self) -> bool | None:
        """`None` while people differ. A third person, or a change of mind, settles it."""
        lead = sum(1 if label.answer else -1 for label in self.current)
        return lead > 0 if lead else None

    @property
    def first_pair(self) -> tuple[bool, bool] | None:
        """What the first two people said before any arbitration, in the order of their names."""
        first: dict[str, bool] = {}
        for label in self.history:
            first.setdefault(_person(label.by), label.answer)
        pair = sorted(list(first.items())[:2])
        return (pair[0][1], pair[1][1]) if len(pair) == 2 else None

    def of(self, name: str) -> Label | None:
        return next((label for label in self.current if _person(label.by) == _person(name)), None)


def by_item(labels: Iterable[Label]) -> dict[str, Labelled]:
    groups: dict[str, list[Label]] = {}
    for label in labels:
        groups.setdefault(label.id, []).append(label)
    return {key: Labelled(tuple(history)) for key, history in groups.items()}


def read_labels(path: Path, model: type[Label] = Label) -> list[Label]:
    return _parse(read_text(path), display_path(path), model) if path.exists() else []


def with_labels(path: Path, labels: Sequence[Label], header: str) -> bytes:
    """The file with more labels at its end. What people wrote in it stays as it is."""
    file, model = display_path(path), type(labels[0]) if labels else Label
    before = read_text(path) if path.exists() else header
    text = f"{before.rstrip()}\n\n{to_yaml([_entry(label) for label in labels])}"
    wanted = [label.id for label in (*_parse(before, file, model), *labels)]
    try:
        if [label.id for label in _parse(text, file, model)] == wanted:
            return text.encode()
    except BadInput:
        pass
    raise BadInput(Problem(say("label.cannot_append"), say("label.start_each"), file))


def _entry(label: Label) -> dict[str, Json]:
    head = label.model_dump(mode="json", include={"case", "question", "reason", "by", "date"})
    head["answer"] = "yes" if label.answer else "no"
    order = ("case", "question", "answer", "reason", "by", "date")
    return {name: head[name] for name in order if head[name]} | label.material


def _parse(text: str, file: str, model: type[Label]) -> list[Label]:
    document = parse_yaml(text, file)
    if not isinstance(document.data or [], list):
        raise BadInput(document.problem((), say("label.not_a_list"), say("label.start_each")))
    labels, problems = [], list[Problem]()
    for index in range(len(document.data or [])):
        try:
            labels.append(document.part(index).validate(model))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems)
    return labels


def _person(name: str) -> str:
    return " ".join(name.casefold().split())


def normalised(value: Json) -> Json:
    """Without what an editor may change on saving: spaces, line ends, the form of accents."""

    def normalise(leaf: Json) -> Json:
        if not isinstance(leaf, str):
            return leaf
        return " ".join(unicodedata.normalize("NFC", leaf.replace("\ufeff", "")).split())

    return map_leaves(value, normalise, keys=True)
