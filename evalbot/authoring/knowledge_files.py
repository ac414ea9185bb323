"""Which files of a repository are its knowledge base."""

import re
from pathlib import Path, PurePosixPath

from evalbot.suite.knowledge import slug

TEXT_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".rst")
_KNOWLEDGE = re.compile(r"kb|faqs?|help|aide|(?:.*[_-])?(?:knowledge|connaissances?)(?:[_-]?base)?")
# These often hold a project's own manual, so they serve only if there is nothing better.
_MAYBE_KNOWLEDGE = re.compile(r"docs?|documents?|documentation|data|content|articles|policies")


def is_among_pages(path: PurePosixPath) -> bool:
    return any(_KNOWLEDGE.fullmatch(slug(part)) for part in path.parent.parts)


def knowledge_patterns(
    folder: Path, every: list[PurePosixPath], prompts: list[PurePosixPath]
) -> list[str]:
    texts = [p for p in every if p.suffix.lower() in TEXT_SUFFIXES and p not in prompts]
    for name in (_KNOWLEDGE, _MAYBE_KNOWLEDGE):
        if tops := {path: top for path in texts if (top := _top(path, name))}:
            return _patterns(tops, every)
    return list(map(str, texts))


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
