"""Mistakes in a row, told as the sheet's owner sees it: by its headers, and never by keys."""

from dataclasses import dataclass

from evalbot.formats.documents.document import KeyPath, Wording
from evalbot.formats.sheets import SheetRow
from evalbot.messages import Language, Translator, say
from evalbot.suite.sheets.cells import WORDS
from evalbot.suite.sheets.columns import NAMES, Column, header_for


def terms_of(columns: list[Column], language: Language) -> dict[str, str]:
    """A sheet's words, and by its last key the header of each column that it has or could have."""
    own = {each.place: each.header for each in reversed(columns)}
    headers = {str(place[-1]): own.get(place) or header_for(place, language) for place in NAMES}
    return headers | WORDS[language]


@dataclass(frozen=True)
class RowWording(Wording):
    sheet: str
    row: SheetRow
    columns: list[Column]
    language: Language
    """Of the sheet's headers and words, which may not be that of the messages."""
    terms: dict[str, str]

    def say(self, key: str, /, **values: object) -> str:
        """The topic `in_row` rewords some messages."""
        return say.name("in_row", key.partition(".")[2], say(key, **values), **self.terms | values)

    def keys(self, place: KeyPath) -> str:
        """Only those that are typed within the cell."""
        holder = self._holder(place)
        return ".".join(_keys(place)[len(_keys(holder.place)) :]) if holder else ""

    def criterion(self, name: str) -> str:
        return Translator(self.language).name("criterion", name)

    def missing(self, place: KeyPath, key: str, *, typed: bool = False) -> tuple[str, str]:
        if (*place, key) not in NAMES or self._holder(place):
            return super().missing(place, key)
        return say("sheets.needed", header=self.terms[key]), say("sheets.fill_in")

    def within(self, place: KeyPath) -> str:
        parts = [say("sheets.sheet", name=self.sheet)] if self.sheet else []
        parts.append(say("sheets.row", n=self.row.position))
        if holder := self._holder(place):
            parts.append(say("sheets.column", header=holder.header))
        return ", ".join(parts)

    def _holder(self, place: KeyPath) -> Column | None:
        """The column that holds a place or a part of it, a filled one rather than an empty one."""
        filled = [each for each, cell in zip(self.columns, self.row.cells, strict=False) if cell]
        if exact := [each for each in filled if each.place == place]:
            return exact[0]
        # In a case, numbered columns have become a list that counts from 0.
        numbers = sorted({n for c in filled if c.place[:1] == place[:1] for n in _index(c.place)})
        wanted = [(numbers[n],) for n in _index(place) if 0 <= n < len(numbers)]
        near = [each for each in filled if not wanted or _index(each.place) == wanted[0]]
        keys = _keys(place)
        around = [c for c in near if _keys(c.place) == keys[: len(_keys(c.place))]]
        inside = [c for c in near if keys[1:] and _keys(c.place)[: len(keys)] == keys]
        return next(iter([*around, *inside, *(c for c in self.columns if c.place == place)]), None)


def _keys(place: KeyPath) -> list[str]:
    return [step for step in place if isinstance(step, str)]


def _index(place: KeyPath) -> tuple[int, ...]:
    return tuple(step for step in place[1:2] if isinstance(step, int))
