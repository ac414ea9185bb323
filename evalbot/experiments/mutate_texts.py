"""The mutants of a version: each rule of a prompt removed, each figure of its knowledge changed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from evalbot.experiments.parts import blocks_of
from evalbot.formats.pages import BINARY
from evalbot.formats.text import encoding_of, read_bytes
from evalbot.grading.hiding import Hider
from evalbot.language.facts.passage import Passage
from evalbot.language.facts.quantities import read_number
from evalbot.language.facts.values import Code, Date, Quantity, Reading
from evalbot.language.masking import mask
from evalbot.verdict.mutants import Mutant
from evalbot.version import Version

OWN_FILES = re.compile(r"(^|/)mutants(-progress[\d-]*)?\.(json|md|html)$")
"""What `mutate` itself writes, which is no part of the bot wherever it lies."""

_HEADING = re.compile(r"\s*#{1,6}\s|.*\n[=-]{3,}\s*$|\s*</?[\w-]+>\s*$")
_TABLE_RULE = re.compile(r"\s*\|[\s|:-]*-[\s|:-]*$")


class Texts:
    """Prompts and knowledge as they are on disk, so that a mutant changes nothing else."""

    def __init__(self, version: Version) -> None:
        suite = self._suite = version.suite
        names = [name for name in suite.prompts | suite.knowledge if not OWN_FILES.search(name)]
        names = [name for name in names if not name.lower().endswith(BINARY)]
        self._files = {name: self._read(version.folder / name) for name in names}
        self._scrubber = Hider(suite, version.environ).scrubber
        self._private = {value for case in suite.cases for value in case.private}

    def mutants(self, since: Path | None = None) -> list[Mutant]:
        """With `since`, only those whose lines the same files do not hold in that folder."""
        found = []
        for name, (text, _) in self._files.items():
            old = self._read(since / name)[0] if since and (since / name).is_file() else ""
            known = Counter(wording for wording, _ in self._worded(name, old))
            for wording, mutant in self._worded(name, text):
                known[wording] -= 1
                if known[wording] < 0:
                    found.append(mutant)
        return found

    def broken(self, mutant: Mutant) -> bytes:
        (text, encoding), (start, end) = self._files[mutant.file], mutant.span
        return (text[:start] + mutant.now + text[end:]).encode(encoding)

    def shown(self, name: str) -> list[str]:
        """The file's lines, with secrets hidden."""
        return self._hide(self._files[name][0]).rstrip().replace("\r\n", "\n").split("\n")

    def around(self, mutant: Mutant) -> str:
        lines = self._files[mutant.file][0].split("\n")
        return " ".join(lines[mutant.line - 1 : mutant.end_line])

    def _worded(self, name: str, text: str) -> Iterator[tuple[tuple[str, ...], Mutant]]:
        lines = text.split("\n")
        find = _figures if name in self._suite.knowledge else _rules
        for each in find(name, text, self._hide):
            yield (*" ".join(lines[each.line - 1 : each.end_line]).split(), each.now), each

    def _hide(self, text: str) -> str:
        return mask(self._scrubber.clean(text), self._private)

    def _read(self, path: Path) -> tuple[str, str]:
        data = read_bytes(path)
        encoding = encoding_of(data, str(path), self._suite.config.encoding)
        return data.decode(encoding, "replace"), encoding


def _rules(file: str, text: str, hide: Callable[[str], str]) -> Iterator[Mutant]:
    pieces = [block.decode() for block in blocks_of(text.encode())]
    start, line = 0, 1
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=False):
        is_layout = _HEADING.match(piece) or _TABLE_RULE.match(following)
        if any(map(str.isalpha, piece)) and not is_layout:
            yield Mutant(
                file=file,
                line=line,
                end_line=line + piece.rstrip().count("\n"),
                kind="rule",
                span=(start, start + len(piece)),
                was=" ".join(hide(piece).split()).removeprefix("- "),
            )
        start, line = start + len(piece), line + piece.count("\n")


def _figures(file: str, text: str, hide: Callable[[str], str]) -> Iterator[Mutant]:
    passage, shown = Passage(text), hide(text)
    for reading in passage.readings.values():
        start, end = passage.span(reading.first, reading.stop)
        change = _change(passage, reading.ends[-1] if reading.ends else reading)
        if change and text[start:end] in shown:
            first, last, digits = change
            yield Mutant(
                file=file,
                line=text.count("\n", 0, start) + 1,
                end_line=text.count("\n", 0, end) + 1,
                kind="figure",
                span=(start, end),
                was=text[start:end],
                now=text[start:first] + digits + text[last:end],
            )


def _change(passage: Passage, figure: Reading) -> tuple[int, int, str] | None:
    """Which characters to replace, and by what, for a figure of the same sort that is one more."""
    sense, words = figure.senses[0], range(figure.first, figure.stop)
    unit = sense.unit if isinstance(sense, Quantity) else ""
    digits = [at for at in words if passage.words[at].isdecimal()]
    if isinstance(sense, Code) and not (sense.characters.isdecimal() and digits):
        return None  # a name, such as B12
    if not digits:  # in words, only a measure: "one" is seldom a figure
        number = read_number(passage, figure.first)
        if not number or unit in ("", "rank", "clock"):
            return None
        return *passage.span(figure.first, number.stop), str(number.amounts[0] + 1)
    at = digits[-1] if isinstance(sense, Code) else digits[0]
    written = passage.words[at]
    if len(written) > 30:
        return None
    wraps = (isinstance(sense, Date) or unit == "clock") and int(written) > 11
    step = -1 if wraps or (len(written) > 1 and set(written) == {"9"}) else 1
    return *passage.span(at, at + 1), str(int(written) + step).zfill(len(written))
