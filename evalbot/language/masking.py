"""Finding a known value in a text however it is formatted, and hiding it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from evalbot.language.personal_data import PersonalData, find_personal_data, squeeze
from evalbot.language.statements import INVISIBLE, fold, pattern

MASK = "•••"

_WIDEST_GAP = 6
_SELF_EVIDENT = 8
"""From this many letters and digits, a value is itself wherever it stands."""

_FEW = 50
"""Up to this many spellings of one length, a search for each beats one walk along the text."""

Extent = tuple[int, int]


class _Wanted:
    """Some values, filed so that the time to find them does not grow with their number."""

    def __init__(self, values: Iterable[str]) -> None:
        self.items = {value: _as_personal_data(value) for value in values}
        self.keys = {item.key for item in self.items.values() if item}
        letters = {value: squeeze(fold(value)) for value in self.items}
        self.symbols = [value for value in letters if value.strip() and not letters[value]]
        self._sorted = sorted(letters.values())
        self._by_length: dict[int, dict[str, list[str]]] = {}
        for value, item in self.items.items():
            phone = ("0" + item.key, item.key) if item and item.sort == "phone" else ()
            for spelling in {letters[value], *phone} - {""}:
                self._by_length.setdefault(len(spelling), {}).setdefault(spelling, []).append(value)

    def spelt_in(self, letters: str) -> Iterator[tuple[int, int, str]]:
        """Where each value's letters and digits start and stop among those of a text."""
        for length, values in self._by_length.items():
            starts: Iterable[int] = range(len(letters) - length + 1)
            if len(values) <= _FEW:
                starts = (at for spelling in values for at in _indexes(letters, spelling))
            for at in starts:
                for value in values.get(letters[at : at + length], ()):
                    yield at, at + length, value

    def one_starts_with(self, letters: str) -> bool:
        at = bisect_left(self._sorted, letters)
        return at < len(self._sorted) and self._sorted[at].startswith(letters)


_wanted = lru_cache(maxsize=16)(_Wanted)


def mask(text: str, values: Iterable[str]) -> str:
    """Hide each value, and the start of one where a quotation was cut short."""
    values = tuple(values)
    if not values:
        return text
    # In quoted JSON, an escaped line break would put a letter inside a value.
    readings = {text, pattern(r"\\[nrt]").sub("  ", text)}
    spans = [span for each in readings for span in occurrences(each, values, liberal=True)]
    spans += _cut_short(text, values)
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], MASK]
        done = max(done, end)
    return "".join(parts) + text[done:]


def occurrences(text: str, values: Iterable[str], *, liberal: bool = False) -> Iterator[Extent]:
    """Case, accents, spacing and punctuation aside; a phone with or without its country code.

    "4 Rue Haute" is not in "14 Rue Haute", unless `liberal`: hiding too much does no harm.
    """
    wanted = _wanted(tuple(values))
    for each in find_personal_data(text) if wanted.keys else ():
        if each.key in wanted.keys:
            yield each.start, each.end
    for value in wanted.symbols:
        yield from ((start, start + len(value)) for start in _indexes(text, value))
    folded = fold(text)
    positions: list[int] = []
    for start, stop, value in wanted.spelt_in(squeeze(folded)):
        item = wanted.items[value]
        if item and item.sort == "email" and not liberal:
            continue  # jo@example.com is not in mary.jo@example.com
        positions = positions or [m.start() for m in pattern(r"[^\W_]").finditer(folded)]
        at = positions[start:stop]
        if _stands_for(folded, at, value, liberal and len(at) >= _SELF_EVIDENT):
            accents = pattern(f"{INVISIBLE}*").match(folded, at[-1] + 1)
            yield at[0], accents.end() if accents else at[-1] + 1


def _indexes(text: str, part: str) -> Iterator[int]:
    index = text.find(part)
    while index >= 0:
        yield index
        index = text.find(part, index + 1)


@lru_cache(maxsize=4096)
def _as_personal_data(value: str) -> PersonalData | None:
    """What a value is, if the whole of it is one piece of personal data."""
    text = "phone " + value
    found = find_personal_data(text)
    whole = found and squeeze(fold(text[found[0].start : found[0].end])) == squeeze(fold(value))
    # A few digits may be a code or an amount as well as a local phone number.
    return found[0] if whole and (found[0].sort != "phone" or len(found[0].key) >= 8) else None


def _stands_for(folded: str, at: list[int], value: str, anywhere: bool) -> bool:
    """The right letters and digits stand at these positions: do they read as the value?"""
    gaps = [folded[left + 1 : right].replace(INVISIBLE, "") for left, right in pairwise(at)]
    if any(len(gap) > _WIDEST_GAP and not gap.isspace() for gap in gaps):
        return False
    if anywhere:
        return True
    first, last = at[0], at[-1]
    if _runs_on(folded[first], folded[max(0, first - 1) : first]):
        return False
    if _runs_on(folded[last], folded[last + 1 : last + 2]):
        return False
    written, value = folded[first : last + 1], fold(value)
    if squeeze(value).isdigit() and _has_cents(written) != _has_cents(value):
        return False  # "12.50" is not "1250"
    # A long code may be grouped in any way; a name keeps its breaks, or "a lex" would be "Alex".
    is_code = len(at) >= 6 and any(map(str.isdigit, value))
    return is_code or _breaks(written) <= _breaks(value)


def _has_cents(number: str) -> bool:
    return bool(pattern(r"\D*\d+(?:[ ,.]\d{3})*[.,]\d\d?\D*").fullmatch(number))


def _runs_on(edge: str, neighbour: str) -> bool:
    return neighbour.isdigit() if edge.isdigit() else neighbour.isalnum()


def _breaks(folded: str) -> set[int]:
    """After how many letters and digits the writing breaks. Some breaks are only formatting."""
    joined = pattern(rf"[*`{INVISIBLE}]|(?<=\d)[ ,](?=\d{{3}}\b)").sub("", folded)
    words = pattern(r"[^\W\d_]+|\d+").findall(joined)
    return {len("".join(words[:count])) for count in range(1, len(words))}


def _cut_short(text: str, values: tuple[str, ...]) -> Iterator[Extent]:
    """Reasons end a long quotation with an ellipsis, which may fall inside a value."""
    if "…" not in text:
        return
    folded, wanted = fold(text), _wanted(values)
    for end in _indexes(text, "…"):
        for word in pattern(r"(?<![^\W_])[^\W_]").finditer(folded, max(0, end - 80), end):
            start = squeeze(folded[word.start() : end])
            if len(start) >= 4 and wanted.one_starts_with(start):
                yield word.start(), end
                break
