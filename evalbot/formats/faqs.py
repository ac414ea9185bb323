"""Questions and answers in CSV or JSON, as Markdown with a heading for each question."""

import re
from collections.abc import Iterable, Iterator

from evalbot.formats.documents import parse_json, parse_json_lines
from evalbot.formats.sheets import fold, header_index, read_delimited
from evalbot.jsondata import leaves
from evalbot.values import Json

SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")
_QUESTIONS = ("question", "questions", "q", "title", "titre", "name")
_ANSWERS = (
    *("answer", "answers", "reponse", "reponses", "response", "a", "r", "accepted_answer"),
    *("body", "content", "contenu", "text", "texte"),
)


def as_markdown(text: str, file: str) -> str | None:
    """`None` if it is no FAQ. Whatever stands beside the questions and answers is kept."""
    parts = list(_parts(_data(text, file), ""))
    entries = [part for is_entry, part in parts if is_entry]
    rest = [part for is_entry, part in parts if not is_entry]
    return "\n\n".join([*rest, *entries]) + "\n" if entries else None


def anchor(name: object) -> str:
    return '<a id="{}"></a>'.format(re.sub(r'[\s<>"]+', "-", str(name)))


def as_prose(text: str) -> str:
    """With no line that Markdown would take for a heading, or for the start of a block of code."""
    return re.sub(r"(?m)^ {0,3}(?=#+\s|[-=]+ *$|```|~~~|<[!?]|<(?:pre|script|style))", r"\\", text)


def _data(text: str, file: str) -> Json:
    if not file.lower().endswith((".csv", ".tsv")):
        parse = parse_json if file.lower().endswith(".json") else parse_json_lines
        return parse(text, file).data

    def score(cells: list[str]) -> int:
        return int(_roles(cells) is not None)

    grid = read_delimited(text, file, score)
    if (at := header_index(grid, score)) is None:
        return None
    rows = [row.texts() for row in grid.rows]
    width = max(map(len, rows))
    names = rows[at] + [""] * (width - len(rows[at]))
    # Spaces tell apart columns of one name, and are never shown.
    header = [name + " " * names[:n].count(name) for n, name in enumerate(names)]
    return [*rows[:at], *(dict(zip(header, row, strict=False)) for row in rows[at + 1 :])]


def _roles(names: Iterable[str]) -> tuple[str, str] | None:
    """Which is the question, and which the answer."""
    folded = {fold(name): name for name in reversed(list(names))}
    question = next((folded[name] for name in _QUESTIONS if name in folded), None)
    answer = next((folded[name] for name in _ANSWERS if name in folded), None)
    return (question, answer) if question and answer else None


def _parts(data: Json, key: str) -> Iterator[tuple[bool, str]]:
    """Each with whether it is a question and its answer."""
    if isinstance(data, list):
        for item in data:
            yield from _parts(item, key)
    elif not isinstance(data, dict):
        if key.rstrip().endswith("?"):
            yield True, _entry({"q": key, "a": data}, "q", "a")
        elif data not in (None, ""):
            yield False, _line(key, data)
    elif (roles := _roles(data)) and _is_entry(data, roles[0]):
        yield True, _entry(data, *roles)
    else:
        for name, value in data.items():
            yield from _parts(value, name)


def _is_entry(data: dict[str, Json], question: str) -> bool:
    """A category has a title and a content too, which holds the questions."""
    lists = (value for value in data.values() if isinstance(value, list))
    inner = (item for items in lists for item in items if isinstance(item, dict))
    return bool(_texts(data[question])) and not any(map(_roles, inner))


def _entry(data: dict[str, Json], question: str, answer: str) -> str:
    title, *wordings = _texts(data[question])
    ids = [name for name in data if fold(name) in ("id", "slug", "anchor") and data[name]]
    heading = " ".join(title.split()) + "".join(anchor(data[name]) for name in ids)
    others = {name: data[name] for name in data if name not in (question, answer, *ids)}
    lines = [*map(as_prose, [*_texts(data[answer]), *wordings])]
    lines += [line for _, line in _parts(others, "")]
    return "\n\n".join([f"# {heading}", *lines])


def _texts(value: Json) -> list[str]:
    found = (leaf for key, leaf in leaves(value) if leaf is not None and key != "@type")
    return [text for leaf in found if (text := str(leaf).strip())]


def _line(key: str, value: Json) -> str:
    return as_prose(f"{key.strip()}: {value}" if key.strip() else str(value))
