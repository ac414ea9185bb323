"""An edit, split into parts that can be taken one without another."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import accumulate

from evalbot.errors import BadInput
from evalbot.formats.documents import read_document
from evalbot.formats.pages import CONVERTED
from evalbot.result import Place
from evalbot.version import Version

_PROSE = re.compile(r"(?i)(\.(mdx?|markdown|te?xt|rst|adoc|j2|jinja2?|mustache|hbs)|prompt)$")
_OWN_BLOCK = re.compile(rb"\s*([-*+]\s|\d+[.)]\s|\||#{1,6}\s)")
_SENTENCE_END = re.compile(rb"[.!?]\r?\n")
_LONGEST = 2**20
"""Bytes of a text that is split. A longer one is one part."""


def blocks_of(text: bytes) -> list[bytes]:
    """Paragraphs, headings, list items, table rows and the blank lines between: all of the text.

    In a paragraph, a line that ends a sentence ends a block too, as prompts hold a rule a line.
    """
    blocks: list[list[bytes]] = []
    for line in text.splitlines(keepends=True):
        last = blocks[-1][-1] if blocks else b""
        ended = not last.strip() or last.lstrip().startswith((b"|", b"#"))
        next_rule = _SENTENCE_END.search(last) and not line.decode(errors="replace")[0].isspace()
        if ended or next_rule or not line.strip() or _OWN_BLOCK.match(line):
            blocks.append([])
        blocks[-1].append(line)
    return [b"".join(lines) for lines in blocks]


@dataclass(frozen=True)
class _Piece:
    """A stretch of a file. What differs between its two forms belongs to a part."""

    old: bytes
    new: bytes
    part: int | None = None


@dataclass
class SplitEdit:
    head: Version
    base: Version
    parts: list[Place] = field(default_factory=list)
    _files: dict[str, list[_Piece]] = field(default_factory=dict)

    @classmethod
    def between(cls, head: Version, base: Version) -> "SplitEdit":
        edit = cls(head, base)
        after, before = head.bot_files, base.bot_files
        annotations = {*head.suite.files, *base.suite.files}
        for path in sorted((after | before).keys() - annotations):
            if after.get(path) != before.get(path):
                edit._add_file(path)
        for key in sorted(head.target_keys | base.target_keys):
            if head.target_keys.get(key) != base.target_keys.get(key):
                edit.parts.append(_place_of_key(head, key))
        return edit

    @property
    def is_whole(self) -> bool:
        """Whether the head without any part is main, as far as evalbot can see."""
        head, base = self.head.suite.config, self.base.suite.config
        same_files = (head.knowledge, head.encoding) == (base.knowledge, base.encoding)
        known = {*self._files, *self.head.suite.files, *self.base.suite.files}
        unwatched = set(self.base.edited) - known
        return same_files and not unwatched and self.head.environment == self.base.environment

    @property
    def is_harmless(self) -> bool:
        """Whether any mix may write. A key or code of main's may reach the real tools."""
        head, base = (each.suite.config.target.harmless for each in (self.head, self.base))
        only_text = not any(each.key or each.whole for each in self.parts)
        return head and (base or only_text)

    @contextmanager
    def keeping(self, kept: Collection[int]) -> Iterator[Version]:
        """The head, with every other part as it is on main."""
        files: dict[str, bytes | None] = {}
        for path, pieces in self._files.items():
            if any(each.part is not None and each.part not in kept for each in pieces):
                untouched = not any(each.part in kept for each in pieces)
                text = b"".join(each.new if each.part in kept else each.old for each in pieces)
                files[path] = None if untouched and path not in self.base.files else text
            elif path not in self.head.files:
                files[path] = None
        dropped = (each.key for index, each in enumerate(self.parts) if index not in kept)
        written = self.base.suite.config.target.model_dump(exclude_unset=True)
        with self.head.with_files(files) as version:
            keys = {key: written.get(key) for key in dropped if key}
            yield version.with_target(keys) if keys else version

    def _add_file(self, path: str) -> None:
        old, new = _bytes(self.base, path), _bytes(self.head, path)
        texts = self.head.suite.prompts | self.head.suite.knowledge
        is_text = _PROSE.search(path) or (
            path in texts and not path.lower().endswith((*CONVERTED, "yml", "yaml"))
        )
        splits = is_text and new and max(len(old), len(new)) < _LONGEST and b"\0" not in old + new
        stretches = _stretches(blocks_of(old), blocks_of(new)) if splits else []
        if all(was == now for was, now in stretches):  # no text, or only its mode changed
            self._files[path] = [_Piece(old, new, len(self.parts))]
            end, gone = max(1, len(new.splitlines())), not (self.head.folder / path).exists()
            before = _lines(old, 1) if gone else None
            self.parts.append(
                Place(file=path, line=1, end_line=end, before=before, removed=gone, whole=True)
            )
            return
        self._files[path] = pieces = []
        starts = (
            accumulate((each[side].count(b"\n") for each in stretches), initial=1)
            for side in (0, 1)
        )
        for (was, now), old_start, start in zip(stretches, *starts, strict=False):
            pieces.append(_Piece(was, now, None if was == now else len(self.parts)))
            if was != now:
                line, end = _lines(now, start) or (min(start, len(new.splitlines())),) * 2
                before = _lines(was, old_start)
                self.parts.append(
                    Place(
                        file=path, line=line, end_line=end, before=before, removed=not now.strip()
                    )
                )


def _bytes(version: Version, path: str) -> bytes:
    with suppress(OSError):
        return (version.folder / path).read_bytes()
    return b""


def _lines(text: bytes, start: int) -> tuple[int, int] | None:
    """The first and the last that are not blank."""
    filled = [number for number, line in enumerate(text.splitlines(), start) if line.strip()]
    return (filled[0], filled[-1]) if filled else None


def _stretches(old: Sequence[bytes], new: Sequence[bytes]) -> list[tuple[bytes, bytes]]:
    """Both texts, cut at the same places. A blank line goes with the change beside it."""
    was, now = _with_blanks(old), _with_blanks(new)
    before, after = ([each.strip().replace(b"\r\n", b"\n") for each in side] for side in (was, now))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    stretches: list[tuple[bytes, bytes]] = []
    for change, a, b, c, d in matcher.get_opcodes():
        if change == "equal":
            stretches += [(each, each) for each in now[c:d]]  # spacing alone is no part
        else:
            stretches += _aligned(was[a:b], now[c:d])
    return stretches


def _with_blanks(blocks: Sequence[bytes]) -> list[bytes]:
    joined: list[bytes] = []
    for block in blocks:
        if joined and not block.strip():
            joined[-1] += block
        else:
            joined.append(block if block.endswith(b"\n") else block + b"\n")
    return joined


def _aligned(old: Sequence[bytes], new: Sequence[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """A rewritten block is one part. Blocks that resemble none were added or removed."""
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    done = 0
    for was in old:
        near = range(done, min(done + 20, len(new)))
        likeness = {at: SequenceMatcher(None, was.split(), new[at].split()).ratio() for at in near}
        twin = max(likeness, key=likeness.__getitem__, default=None)
        if twin is None or likeness[twin] < 0.4:
            yield was, b""
        else:
            yield from ((b"", each) for each in new[done:twin])
            yield was, new[twin]
            done = twin + 1
    yield from ((b"", each) for each in new[done:])


def _place_of_key(head: Version, key: str) -> Place:
    file, line = next(iter(head.suite.files), "evalbot.yml"), None
    with suppress(BadInput):
        line = read_document(head.folder / file).line(("target", key))
    return Place(file=file, line=line or 1, end_line=line or 1, key=key)
