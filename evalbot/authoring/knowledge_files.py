"""Which files of a repository are its knowledge base."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from evalbot.errors import BadInput
from evalbot.formats import faqs
from evalbot.formats.globs import matches
from evalbot.formats.pages import BINARY, HTML
from evalbot.formats.text import read_text
from evalbot.suite.knowledge import slug

TEXT_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".rst")
_KNOWLEDGE = re.compile(r"kb|faqs?|help|aide|(?:.*[_-])?(?:knowledge|connaissances?)(?:[_-]?base)?")
# These often hold a project's own manual, so they serve only if there is nothing better.
_MAYBE_KNOWLEDGE = re.compile(r"docs?|documents?|documentation|data|content|articles|policies")
_DEVELOPMENT = re.compile(
    r"(?i)(?<![a-z])(dev|develop(ers?|ment|ing)|setup|install|deploy(ment)?|architecture|testing"
    r"|roadmap|docker)(?![a-z])"
)
_UNREADABLE = (".doc", ".odt", ".rtf", ".pptx", ".epub")
_TEST_SET = re.compile(r"(?i)(?<![a-z])(cases?|tests?|testset|evals?|golden|goldens)(?![a-z])")


def is_among_pages(path: PurePosixPath) -> bool:
    return any(_KNOWLEDGE.fullmatch(slug(part)) for part in path.parent.parts)


def knowledge_patterns(
    folder: Path, every: list[PurePosixPath], prompts: list[PurePosixPath]
) -> list[str]:
    texts = [path for path in every if path not in prompts and _is_page(folder, path)]
    texts = [path for path in texts if not _is_for_developers(path)]
    for name in (_KNOWLEDGE, _MAYBE_KNOWLEDGE):
        if tops := {path: top for path in texts if (top := _top(path, name))}:
            return _patterns(tops, every)
    # Elsewhere, a page of HTML is more likely the bot's own window.
    return [str(path) for path in texts if path.suffix.lower() not in HTML]


def left_out(folder: Path, every: Sequence[PurePosixPath], patterns: Sequence[str]) -> list[str]:
    """The files that might be knowledge, and that `patterns` do not cover."""
    places = {path: _top(path, _KNOWLEDGE) or _top(path, _MAYBE_KNOWLEDGE) for path in every}
    others = [path for path in every if not matches(str(path), patterns)]
    used = {places[path] for path in set(every) - set(others)} - {None}
    return [
        str(path)
        for path in others
        if places[path] in used
        or is_among_pages(path)
        or _is_for_developers(path)
        or path.suffix.lower() in (*BINARY, *_UNREADABLE)
        or (places[path] and _is_page(folder, path))
    ]


def _is_for_developers(path: PurePosixPath) -> bool:
    """At the root, by their subject or by the custom of naming them in capitals."""
    if len(path.parts) > 1 or path.suffix.lower() not in TEXT_SUFFIXES:
        return False
    is_help = _top(path, _KNOWLEDGE) or "faq" in path.name.lower()
    return bool(_DEVELOPMENT.search(path.stem)) or (path.stem.isupper() and not is_help)


def _is_page(folder: Path, path: PurePosixPath) -> bool:
    if path.suffix.lower() not in faqs.SUFFIXES:
        return path.suffix.lower() in (*TEXT_SUFFIXES, *HTML, *BINARY)
    is_placed = _top(path, _KNOWLEDGE) or _top(path, _MAYBE_KNOWLEDGE) or "faq" in path.name.lower()
    if not is_placed or _TEST_SET.search(str(path)):
        return False
    try:
        return faqs.as_markdown(read_text(folder / path), str(path)) is not None
    except BadInput:
        return False


def _top(path: PurePosixPath, name: re.Pattern[str]) -> PurePosixPath | None:
    """The outermost folder of that name around the file, or the file if it has that name."""
    places = [*reversed(path.parents), path]
    return next((place for place in places if name.fullmatch(slug(place.stem))), None)


def _patterns(tops: dict[PurePosixPath, PurePosixPath], every: list[PurePosixPath]) -> list[str]:
    """Wide enough to take in tomorrow's pages, but no picture, script or prompt beside them."""
    patterns = []
    for top in sorted(set(tops.values())):
        others = [path for path in every if top in path.parents and path not in tops]
        suffixes = sorted({path.suffix for path, above in tops.items() if above == top})
        if top in tops:
            patterns.append(str(top))
        elif others:
            patterns += [f"{top}/**/*{suffix}" for suffix in suffixes]
            patterns += [f"!{path}" for path in others if path.suffix in suffixes]
        else:
            patterns.append(f"{top}/**")
    return patterns
