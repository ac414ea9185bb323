"""The edit under test: every watched file that changed, with its lines where they are stored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from evalbot.language.edits import Change, changed_lines
from evalbot.language.masking import mask
from evalbot.result import Place, Result
from evalbot.suite.knowledge import Knowledge, Section
from evalbot.suite.suite import Suite
from evalbot.text import cut

_AROUND = 2
_LONGEST_RUN = 200_000
"""Characters of one run of changed lines."""


@dataclass(frozen=True)
class Hunk:
    """What replaced what, between some lines that stayed."""

    line: int
    """The first and the last changed line of the new text."""
    last: int
    heading: str
    before: str | None
    old: str | None
    new: str | None
    after: str | None


@dataclass(frozen=True)
class Edit:
    path: str
    hunks: Sequence[Hunk] = ()
    removed: int = 0
    added: int = 0
    unshown: Literal["changed", "added", "removed", "same_text", "holdout"] | None = None
    """What happened to a file that has no hunk."""


@dataclass(frozen=True)
class EditUnderTest:
    files: list[Edit]
    blamed: dict[str, list[tuple[str, Place]]]
    """By `keys.error`: each part that causes it, with the anchor of where it is shown."""
    unsure: bool
    """Other files may have changed: a result of 1.0 does not list them."""

    @classmethod
    def between(cls, base: Result | None, head: Result, leaked: Iterable[str]) -> "EditUnderTest":
        if base is None:
            return cls([], {}, unsure=False)
        blames = {
            key: it.places for key, it in head.blame.items() if it.against == base.fingerprint
        }
        shown = {each.path: each for each in edits(base.suite, head.suite, leaked)}
        named = {
            place.file: Edit(place.file, unshown="changed")
            for it in blames.values()
            for place in it
        }
        found = named | shown | {each.path: each for each in _unshown(base, head, shown)}
        files = sorted(found.values(), key=lambda each: (not each.hunks, each.path not in named))
        blamed = {key: list(_anchors(places, files)) for key, places in blames.items()}
        listed = base.watched is not None and head.watched is not None
        return cls(files, blamed, unsure=not listed and base.fingerprint != head.fingerprint)

    def guilty(self, at: str) -> list[Place]:
        causes = (each for causes in self.blamed.values() for each in causes)
        return list(dict.fromkeys(place for name, place in causes if name == at))


def anchor(path: str, hunk: Hunk | None = None) -> str:
    """Names a part of the edit in the page's address."""
    return f"edit:{path}:{hunk.line}" if hunk else f"edit:{path}"


def edits(before: Suite, after: Suite, leaked: Iterable[str]) -> Iterator[Edit]:
    """A prompt may well hold what a case marks as private, such as a discount code."""
    private = (value for case in (*before.cases, *after.cases) for value in case.private)
    hidden = {*private, *leaked}
    old, new = _texts(before), _texts(after)
    for path in new | old:
        if old.get(path) != new.get(path):
            was, now = (mask(side.get(path, ""), hidden) for side in (old, new))
            yield _edit(path, was, now)


def _texts(suite: Suite) -> dict[str, str]:
    return suite.prompts | suite.knowledge


def _unshown(base: Result, head: Result, shown: Iterable[str]) -> Iterator[Edit]:
    old, new = base.watched, head.watched
    if old is None or new is None:
        return
    was, now, shown = _texts(base.suite), _texts(head.suite), set(shown)
    cases = [case for each in (base, head) for case in each.suite.cases]
    # A file may be named after the case that it holds.
    held_out = {case.file for case in cases} - {case.file for case in cases if not case.holdout}
    for path in sorted(new | old):
        if old.get(path) == new.get(path):
            continue
        if path in held_out:
            yield Edit("", unshown="holdout")
        elif path not in old or path not in new:
            if path not in shown:
                yield Edit(path, unshown="added" if path in new else "removed")
        elif path not in was or path not in now:  # even if one side has it: that is no new file
            yield Edit(path, unshown="changed")
        elif path not in shown:
            yield Edit(path, unshown="same_text")


def _anchors(places: Iterable[Place], files: Sequence[Edit]) -> Iterator[tuple[str, Place]]:
    for place in places:
        hunks = (hunk for each in files if each.path == place.file for hunk in each.hunks)
        end = place.end_line + place.removed
        touched = [it for it in hunks if place.whole or (place.line <= it.last and it.line <= end)]
        shown_at = [anchor(place.file, hunk) for hunk in touched] or [anchor(place.file)]
        yield from ((each, place) for each in shown_at)


def _edit(path: str, old: str, new: str) -> Edit:
    sections = Knowledge({path: new}).sections(path)
    hunks, removed, added = [], 0, 0
    for group in changed_lines(old, new, around=_AROUND):
        # Changes and lines that stayed take turns. Two changes share out the lines between them.
        for at, change in enumerate(group):
            if change.old != change.new:
                before = group[at - 1].new[-_AROUND:] if at else []
                after = group[at + 1].new if group[at + 1 :] else []
                after = after[:-_AROUND] if group[at + 2 :] else after
                texts = map(_text, (before, change.old, change.new, after))
                last = change.line + max(len(change.new) - 1, 0)
                hunks.append(Hunk(change.line, last, _heading(path, change, sections), *texts))
                removed, added = removed + len(change.old), added + len(change.new)
    return Edit(path, hunks, removed, added, None if hunks else "same_text")


def _heading(path: str, change: Change, sections: Sequence[Section]) -> str:
    """That of the first line that changed. What was removed may have taken its heading along."""
    line = change.line + next((at for at, text in enumerate(change.new) if text.strip()), -1)
    above = [each for each in sections if each.line <= line][-1:]
    if not any(map(str.strip, change.new)):
        own = Knowledge({path: "\n".join(change.old)}).sections(path)[:1]
        above += [each for each in own if each.titles]
    return cut(above[-1].titles[-1], 100) if above and above[-1].titles else ""


def _text(lines: Sequence[str]) -> str | None:
    return cut("\n".join(lines), _LONGEST_RUN) if lines else None
