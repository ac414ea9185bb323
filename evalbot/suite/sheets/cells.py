"""What a cell of a sheet of cases means. Each reader raises `ValueError` with cause and fix."""

import datetime
import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from evalbot.errors import BadInput
from evalbot.formats.documents import parse_json, parse_yaml
from evalbot.formats.documents.document import described
from evalbot.formats.documents.from_yaml import scalar
from evalbot.formats.number_formats import EPOCH
from evalbot.formats.sheets import UNCOMPUTED, flag, fold
from evalbot.messages import Language, say
from evalbot.suite.expect import CRITERIA
from evalbot.values import Json

_NUMERIC = re.compile(r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?:[ T].*)?")

Reader = Callable[[str], Json]

WORDS = {
    "en": {"yes": "yes", "no": "no", "none": "none", "empty": "(empty)"},
    "fr": {"yes": "oui", "no": "non", "none": "aucune", "empty": "(vide)"},
}
"""As evalbot writes them. Either language is read in any sheet."""

_ERROR = re.compile(r"#(N/A|REF!|NAME\?|NOM\?|VALUE!|VALEUR!|DIV/0!|NUM!|NOMBRE!|ERROR!|#{3,})")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d")  # what is left of a long reference or phone number
_NOTHING = ("-", "–", "—", "n/a", "s.o.", "s/o")
_BULLET = re.compile(r"^(?:[-*–]\s+|•\s*)")
_BAR = re.compile(r"(?<!\\)\|")
_CALL = re.compile(r"([\w.:/*-]+?(?: ?\| ?[\w.:/*-]+?)*):?\s*(\{.*\})?")
_ARROW = re.compile(r"->|=>|→")
_CONFIRMS = re.compile(r"(?i)[(\[](?:confirm[se]?|confirmation)[)\]]\.?$")
_NO_CALL = ("none", "nothing", "aucune", "aucun", "rien")
_CRITERIA = {
    **dict.fromkeys(("exactitude", "justesse"), "accuracy"),
    **dict.fromkeys(("preuve", "preuves", "source", "sources"), "evidence"),
    "refus": "refusal",
    "escalade": "escalation",
    **{name: name for name in CRITERIA},
}


def shows_day_first(cells: Iterable[str]) -> bool | None:
    """What a column's dates tell of their own order, if anything."""
    for found in filter(None, map(_NUMERIC.fullmatch, cells)):
        if len(found[1]) < 4 and max(int(found[1]), int(found[2])) > 12:
            return int(found[1]) > 12
    return None


def read_date(cell: str, day_first: bool | None) -> str:
    """In ISO form. What is no date stays as it is, for validation to refuse."""
    if re.fullmatch(r"[3-6]\d{4}", cell):  # the count of days that a spreadsheet stores
        return (EPOCH + datetime.timedelta(int(cell))).date().isoformat()
    parts = _in_figures(cell, day_first) or _with_a_name(cell)
    try:
        return datetime.date(*parts).isoformat() if parts else cell
    except ValueError:
        return cell


def _in_figures(cell: str, day_first: bool | None) -> tuple[int, int, int] | None:
    if not (found := _NUMERIC.fullmatch(cell)):
        return None
    first, second, third = map(int, found.groups())
    if len(found[1]) == 4:
        return first, second, third
    if (shown := shows_day_first([cell])) is not None:
        day_first = shown
    if day_first is None and first != second:
        raise ValueError(say("sheets.day_or_month", cell=cell))
    return (_year(third), second, first) if day_first else (_year(third), first, second)


def _with_a_name(cell: str) -> tuple[int, int, int] | None:
    name, numbers = re.search(r"[a-z]{3,}", fold(cell)), re.findall(r"\d{1,4}", cell)
    if not name or len(numbers) != 2:
        return None
    from evalbot.language.facts.dates import MONTHS

    # The graders' date reader would refuse what Excel writes: `2-Mar-26`, `2 juill. 2026`.
    months = {number for month, number in MONTHS.items() if month.startswith(name[0])}
    return (_year(int(numbers[1])), months.pop(), int(numbers[0])) if len(months) == 1 else None


def _year(number: int) -> int:
    return number + 2000 if number < 100 else number


def read(reader: Reader, cell: str) -> Json:
    """`None` where the cell does not apply."""
    if cell == UNCOMPUTED:
        raise ValueError(say("sheets.no_result"))
    if _ERROR.fullmatch(cell) or _ROUNDED.fullmatch(cell):
        raise ValueError(say("sheets.garbled", cell=cell))
    if reader in (text, message, value):
        return reader(cell)
    if cell.lower() in _NOTHING:
        return None
    # A JSON list is the way to write items that lines and bars would cut.
    if reader is not data and re.match(r'\[+\s*["{]', cell) and _is_json(cell):
        return data(cell)
    return reader(cell)


def text(cell: str) -> str:
    return cell


def message(cell: str) -> str:
    return "" if cell in (WORDS["en"]["empty"], WORDS["fr"]["empty"]) else cell


def yes_or_no(cell: str) -> bool:
    if (answer := flag(cell)) is None:
        raise ValueError(say("sheets.not_a_flag", value=described(cell)))
    return answer


def lines(cell: str) -> list[str]:
    return [_BULLET.sub("", line) for line in map(str.strip, cell.split("\n")) if line]


def facts(cell: str) -> list[Json]:
    return [each[0] if len(each) == 1 else each for each in map(_alternatives, lines(cell)) if each]


def phrases(cell: str) -> list[str]:
    """Where every item counts alike, alternatives are just more items."""
    return [each for line in lines(cell) for each in _alternatives(line)]


def names(cell: str) -> list[str]:
    return phrases(re.sub("[,;]", "\n", cell))


def sources(cell: str) -> Json:
    if (answer := flag(cell)) is not None:
        return answer or None
    return facts(re.sub(r"[,;] ?(?=[\w./-]+\.[a-z]{2,4}\b)", "\n", cell))


def critical(cell: str) -> Json:
    """`True` stands for every criterion of the row."""
    if (answer := flag(cell)) is not None:
        return answer or None
    return [_CRITERIA.get(fold(name), name) for name in names(cell)]


def calls(cell: str, language: Language | None = None) -> list[Json]:
    if flag(cell) is False or fold(cell) in _NO_CALL or cell == "[]":
        return []
    if flag(cell):
        none = WORDS[language or say.language]["none"]
        raise ValueError(say("sheets.which_tool", value=described(cell), none=none))
    return [_call(item) if isinstance(item, str) else item for item in items(cell)]


def answers(cell: str) -> list[Json]:
    return [_answer(item) if isinstance(item, str) else item for item in items(cell)]


def answer_line(answer: dict[str, Json], french: bool) -> str:
    mark = (" (confirme)" if french else " (confirms)") if answer.get("confirms") else ""
    when = [answer["when"]] if isinstance(answer["when"], str) else answer["when"]
    return f"{' | '.join(when)} -> {answer['say']}{mark}"


def items(cell: str) -> list[Json]:
    """Lines, of which one in braces is a whole item with its keys."""
    return [data(line) if re.match(r'\{\s*"?\w+"?:', line) else line for line in lines(cell)]


def data(cell: str) -> Json:
    """JSON or YAML."""
    try:
        return (parse_json if _is_json(cell) else parse_yaml)(cell, "").data
    except BadInput as error:
        raise ValueError(f"{error.problems[0].cause} {error.problems[0].fix}") from None


def is_pairs(cell: str) -> bool:
    with suppress(ValueError):
        return isinstance(read(data, cell), dict | None)
    return False


def value(cell: str) -> Json:
    if cell.startswith(("{", "[", '"')):
        return data(cell)
    return {"VRAI": True, "FAUX": False}.get(cell, scalar(cell))


def flag_or_data(cell: str) -> Json:
    answer = flag(cell)
    return data(cell) if answer is None else answer or None


def whole_number(cell: str) -> Json:
    with suppress(ValueError):
        if (number := float(cell.replace(",", "."))).is_integer():
            return int(number)
    return cell


def _is_json(cell: str) -> bool:
    try:
        json.loads(cell)
    except (ValueError, RecursionError):
        return False
    return True


def _alternatives(item: str) -> list[str]:
    return [each.replace("\\|", "|") for each in map(str.strip, _BAR.split(item)) if each]


def _answer(line: str) -> Json:
    when, *said = _ARROW.split(line, maxsplit=1)
    words, confirms = _CONFIRMS.subn("", "".join(said).strip())
    if not (words and (asked := _alternatives(when))):
        raise ValueError(say("sheets.not_an_answer", value=described(line)))
    answer = {"when": asked[0] if len(asked) == 1 else asked, "say": words.strip()}
    return answer | ({"confirms": True} if confirms else {})


def _call(line: str) -> Json:
    if not (found := _CALL.fullmatch(line)):
        raise ValueError(say("sheets.not_a_tool", value=described(line)))
    tool = re.split(r" ?\| ?", found[1]) if "|" in found[1] else found[1]
    return {"tool": tool, "args": data(found[2])} if found[2] else tool
