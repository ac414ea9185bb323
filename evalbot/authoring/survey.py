"""What a repository already holds: prompts, knowledge files, a bot, a default branch."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath

from evalbot.formats.globs import SKIPPED, find_files
from evalbot.git import GitError, Repository
from evalbot.language.words import Words
from evalbot.messages import Language
from evalbot.suite.knowledge import slug

TEXT_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".rst")
_PROMPT_SUFFIXES = (*TEXT_SUFFIXES, ".prompt", ".j2", ".jinja", ".jinja2")
_PROMPT = re.compile(r"(?:^|[/_.-])(?:prompts?|system|instructions?|consignes?)(?:$|[/_.-])")
_KNOWLEDGE = re.compile(r"kb|faqs?|help|aide|(?:.*[_-])?(?:knowledge|connaissances?)(?:[_-]?base)?")
# These often hold a project's own manual, so they serve only if there is nothing better.
_MAYBE_KNOWLEDGE = re.compile(r"docs?|documents?|documentation|data|content|articles|policies")
_HOUSEKEEPING = re.compile(
    r"readme|changelog|changes|licen[cs]e|notice|contributing|code.of.conduct|security|todo"
    r"|agents|claude|requirements.*|cmakelists|robots"
)
_NOT_OURS = {*SKIPPED, "venv", "vendor", "dist", "build", "tests", "test", "site-packages"}
_BOTS = {"bot.py": "python3", "chatbot.py": "python3", "bot.js": "node", "bot.mjs": "node"}


@dataclass(frozen=True)
class Survey:
    """Paths are relative to the configuration's folder."""

    prompts: list[str]
    """The likeliest system prompt comes first."""
    knowledge: list[str]
    """Patterns."""
    command: str | None
    repository: Repository | None
    branch: str

    @property
    def base(self) -> str | None:
        """The default branch as git knows it here, once it has a commit."""
        refs = (self.branch, f"origin/{self.branch}")
        return next((ref for ref in refs if self.repository and self.repository.commit(ref)), None)


def survey(folder: Path, environ: Mapping[str, str]) -> Survey:
    repository = Repository.around(folder, environ)
    paths = [PurePosixPath(path) for path in _files(folder, repository)]
    ours = [
        path
        for path in paths
        if not any(part in _NOT_OURS or part.startswith(".") for part in path.parts)
        and not _HOUSEKEEPING.fullmatch(path.stem.lower())
    ]
    prompts = sorted(filter(_is_prompt, ours), key=_rank)
    texts = [path for path in ours if path.suffix.lower() in TEXT_SUFFIXES and path not in prompts]
    commands = (f"{run} {name}" for name, run in _BOTS.items() if name in map(str, ours))
    return Survey(
        prompts=list(map(str, prompts)),
        knowledge=_knowledge(texts, ours),
        command=next(commands, None),
        repository=repository,
        branch=_default_branch(repository) if repository else "main",
    )


def language_of(texts: Iterable[str]) -> Language:
    """Line by line, as a French page may well quote English."""
    lines = (line for text in texts for line in text.split("\n") if line)
    votes = Counter(Words(line).language for line in islice(lines, 2000))
    return "fr" if votes["fr"] > votes["en"] else "en"


def _files(folder: Path, repository: Repository | None) -> list[str]:
    """What git ignores would be missing on a runner."""
    if not folder.is_dir():
        return []
    if not repository:
        return find_files(folder, ["."])
    inside = folder.resolve()
    listed = (repository.root / path for path in repository.files())
    return sorted(
        path.relative_to(inside).as_posix()
        for path in listed
        if path.is_relative_to(inside) and path.is_file()
    )


def _is_prompt(path: PurePosixPath) -> bool:
    if path.suffix.lower() not in _PROMPT_SUFFIXES:
        return False
    # "kb/care-instructions.md" is a help page.
    among_pages = any(_KNOWLEDGE.fullmatch(slug(part)) for part in path.parent.parts)
    name = str(path).lower()
    return "prompt" in name or (bool(_PROMPT.search(name)) and not among_pages)


def _rank(prompt: PurePosixPath) -> tuple[bool, bool, int, str]:
    name = str(prompt).lower()
    return "prompt" not in name, "system" not in name, len(prompt.parts), name


def _knowledge(texts: list[PurePosixPath], every: list[PurePosixPath]) -> list[str]:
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


def _default_branch(repository: Repository) -> str:
    try:
        remote = repository.git("symbolic-ref", "--short", "refs/remotes/origin/HEAD")
    except GitError:
        usual = (name for name in ("main", "master", "trunk") if repository.commit(name))
        return next(usual, None) or repository.branch() or "main"
    return remote.removeprefix("origin/")
