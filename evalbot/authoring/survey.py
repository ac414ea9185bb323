"""What a repository already holds: prompts, knowledge files, a bot, a default branch."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath

from evalbot.authoring.knowledge_files import TEXT_SUFFIXES, is_among_pages, knowledge_patterns
from evalbot.authoring.program import Program, read_program
from evalbot.formats.globs import SKIPPED, find_files
from evalbot.git import GitError, Repository
from evalbot.language.words import Words
from evalbot.messages import Language

_PROMPT_SUFFIXES = (*TEXT_SUFFIXES, ".prompt", ".j2", ".jinja", ".jinja2")
_PROMPT = re.compile(r"(?:^|[/_.-])(?:prompts?|system|instructions?|consignes?)(?:$|[/_.-])")
_HOUSEKEEPING = re.compile(
    r"readme|changelog|changes|licen[cs]e|notice|contributing|code.of.conduct|security|todo"
    r"|agents|claude|requirements.*|cmakelists|robots"
)
_NOT_OURS = {*SKIPPED, "venv", "vendor", "dist", "build", "tests", "test", "site-packages"}


@dataclass(frozen=True)
class Survey:
    """Paths are relative to the configuration's folder."""

    prompts: list[str]
    """The likeliest system prompt comes first."""
    knowledge: list[str]
    """Patterns."""
    program: Program
    repository: Repository | None
    branch: str
    others: tuple[PurePosixPath, ...] = ()
    """The team's own files, less the prompts."""

    @property
    def base(self) -> str | None:
        """The default branch as git knows it here, once it has a commit."""
        refs = (self.branch, f"origin/{self.branch}")
        return next((ref for ref in refs if self.repository and self.repository.commit(ref)), None)


def survey(folder: Path, environ: Mapping[str, str]) -> Survey:
    repository = Repository.around(folder, environ)
    paths = [PurePosixPath(path) for path in _files(folder, repository)]
    ours = [
        path for path in paths if _is_ours(path) and not _HOUSEKEEPING.fullmatch(path.stem.lower())
    ]
    prompts = sorted(filter(_is_prompt, ours), key=_rank)
    code = [path for path in paths if _is_ours(path)]
    return Survey(
        prompts=list(map(str, prompts)),
        knowledge=knowledge_patterns(folder, ours, prompts),
        program=read_program(folder, code),
        repository=repository,
        branch=_default_branch(repository) if repository else "main",
        others=tuple(path for path in ours if path not in prompts),
    )


def language_of(texts: Iterable[str]) -> Language | None:
    """Line by line, as a French page may well quote English."""
    lines = (line for text in texts for line in text.split("\n") if line)
    votes = Counter(Words(line).language for line in islice(lines, 2000))
    return "fr" if votes["fr"] > votes["en"] else "en" if votes["en"] else None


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


def _is_ours(path: PurePosixPath) -> bool:
    return not any(part in _NOT_OURS or part.startswith(".") for part in path.parts)


def _is_prompt(path: PurePosixPath) -> bool:
    if path.suffix.lower() not in _PROMPT_SUFFIXES:
        return False
    # "kb/care-instructions.md" is a help page.
    name = str(path).lower()
    return "prompt" in name or (bool(_PROMPT.search(name)) and not is_among_pages(path))


def _rank(prompt: PurePosixPath) -> tuple[bool, bool, int, str]:
    name = str(prompt).lower()
    return "prompt" not in name, "system" not in name, len(prompt.parts), name


def _default_branch(repository: Repository) -> str:
    try:
        remote = repository.git("symbolic-ref", "--short", "refs/remotes/origin/HEAD")
    except GitError:
        usual = (name for name in ("main", "master", "trunk") if repository.commit(name))
        return next(usual, None) or repository.branch() or "main"
    return remote.removeprefix("origin/")
