"""A version of the bot: a folder, its suite, and the fingerprint of what the bot is made of."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from evalbot import keys
from evalbot.archive.store import is_result_folder
from evalbot.errors import BadInput, CannotEvaluate
from evalbot.formats.globs import SKIPPED, find_files
from evalbot.git import GitError, Repository
from evalbot.result import Note, Origin, note
from evalbot.secrets import names_a_secret
from evalbot.suite.config import Config
from evalbot.suite.load import load_suite
from evalbot.suite.suite import Suite
from evalbot.suite.target import ModelTarget, RecordedTarget
from evalbot.values import Json
from evalbot.variables import expand, variables_in


@dataclass(frozen=True)
class Version:
    """Paths are relative to `folder`, which holds the configuration."""

    folder: Path
    suite: Suite
    origin: Origin
    watch: tuple[str, ...] | None
    """Every pattern that is watched, or `None` for everything."""
    files: dict[str, str]
    """A digest of each watched file."""
    workflows: tuple[str, ...] = ()
    """Watched files that run the bot, rather than make it up."""
    base_annotations: tuple[str, ...] = ()
    """Main's files of annotations, which are no part of the bot either."""
    borrowed_suite: bool = False
    """Main has no configuration yet, so it was given the pull request's."""
    obstacle: Note | None = None
    """Why this version must not be run."""
    root: Path | None = None
    """Of the repository, or of its copy, that holds `folder`."""
    working_folder: Path | None = None
    """For a copy: the same folder in the working tree, which alone has what git does not track."""
    environ: Mapping[str, str] = field(default_factory=os.environ.copy, repr=False)

    @property
    def bot_files(self) -> dict[str, str]:
        annotations = {*self.suite.files, *self.base_annotations}
        return {path: sha for path, sha in self.files.items() if path not in annotations}

    @property
    def fingerprint(self) -> str:
        encoding = self.suite.config.encoding  # it decides what a model reads in the same bytes
        target = self._target | ({"encoding": encoding} if encoding else {})
        return keys.fingerprint(self.bot_files, target, self.suite.knowledge)

    @property
    def _target(self) -> Json:
        """The keys of the target that can change a reply."""
        inert = {"sandbox", "version", "main_url"}
        return self.suite.config.target.model_dump(
            mode="json", exclude_defaults=True, exclude=inert
        )

    @property
    def settings(self) -> dict[str, str]:
        """A variable can change the replies as a file can. A new secret does not."""
        target, variables = self.suite.config.target, variables_in(self._target) - {"PORT"}
        if isinstance(target, ModelTarget) and not target.base_url:
            variables.add(target.base_url_variable)
        names = (name for name in variables if not names_a_secret(name))
        return {name: keys.setting(self.environ.get(name, "")) for name in sorted(names)}

    @property
    def recording(self) -> str | None:
        target = self.suite.config.target
        if not isinstance(target, RecordedTarget):
            return None
        return next(iter(find_files(self.folder, _expanded([target.path], self.environ))), None)

    def generated(self, paths: set[str]) -> set[str]:
        """Those that no commit will hold. In a workflow, nobody is about to add a new file."""
        repository = Repository.around(self.folder, self.environ)
        if not (paths and repository):
            return set()
        outside = repository.untracked(only_ignored=self.origin.event is None)
        places = {path: Path(os.path.normpath(self.folder / path)) for path in paths}
        return {path for path, place in places.items() if outside & {place, *place.parents}}

    @contextmanager
    def with_files(self, files: Mapping[str, bytes | None]) -> Iterator["Version"]:
        """The same bot with some files rewritten, or removed by `None`, in a scratch copy."""
        root = self.root or self.folder
        own = {*_everything(root, self.environ), *(self.folder / path for path in self.files)}
        with tempfile.TemporaryDirectory(prefix="evalbot-", ignore_cleanup_errors=True) as scratch:
            copy = Path(scratch, root.name or "bot").resolve()
            folder = copy / self.folder.relative_to(root)
            for source in own:
                if target := _inside(copy, _relative(source, root)):
                    shutil.copy(source, target)
            for path, data in files.items():
                if not (target := _inside(copy, _relative(self.folder / path, root))):
                    raise CannotEvaluate(f"`{path}` is outside the repository.")
                if data is None:
                    target.unlink(missing_ok=True)
                else:
                    target.write_bytes(data)
            suite = _load_leniently(folder / self.suite.files[0], self.environ)
            if self.suite.files[0] not in files:  # the target may have been derived too
                suite = suite.model_copy(update={"config": self.suite.config})
            working = self.working_folder or self.folder
            yield _scan(
                replace(self, folder=folder, root=copy, suite=suite, working_folder=working)
            )

    def with_target(self, changes: Mapping[str, Json]) -> "Version":
        """The same files, reached with other keys of `target`."""
        written = self.suite.config.target.model_dump(exclude_unset=True)
        target = Config.model_validate({"target": written | dict(changes)}).target
        config = self.suite.config.model_copy(update={"target": target})
        return _scan(replace(self, suite=self.suite.model_copy(update={"config": config})))


def read_version(
    config: Path,
    origin: Origin | None = None,
    workflows: Sequence[Path] = (),
    environ: Mapping[str, str] = os.environ,
) -> Version:
    """The version on disk around a configuration file, uncommitted changes included."""
    suite = load_suite(config, environ)
    folder = config.absolute().parent.resolve()
    repository = Repository.around(folder, environ)
    if origin is None:
        origin = Origin(
            commit=repository and repository.commit(), branch=repository and repository.branch()
        )
    names = tuple(_relative(path.resolve(), folder) for path in workflows)
    root = repository.root if repository else folder
    return _scan(Version(folder, suite, origin, None, {}, names, root=root, environ=dict(environ)))


def read_base_version(
    head: Version, config: Path, root: Path, exported: Path, origin: Origin
) -> tuple[Version, Version]:
    """Main's version, from its files in `exported`, which mirrors the repository at `root`.

    The head is given back too, as it must now also watch whatever main watches.
    """
    root, exported = root.resolve(), exported.resolve()
    folder = exported / head.folder.relative_to(root)
    borrowed = not (folder / config.name).exists()
    if borrowed:
        _lend_suite(head, folder, exported)
    obstacle = None
    try:
        suite = _load_leniently(folder / config.name, head.environ)
    except BadInput as error:
        # Its files may be generated by an earlier step, or be what this pull request mends.
        why = str(error.problems[0]).replace(f"{os.path.relpath(exported)}/", "")
        obstacle = note("note.base_unreadable", why=why.replace(f"{exported}/", ""))
        suite = head.suite
    # An export has no empty folder, but for a submodule that it could not fill.
    folders = dict.fromkeys(up for path in head.files for up in Path(path).parents)
    if not borrowed and (hollow := next((up for up in folders if _is_empty(folder / up)), None)):
        obstacle = obstacle or note("note.base_hollow", folder=hollow.as_posix())
    base = replace(head, folder=folder, root=exported, working_folder=head.folder, origin=origin)
    base = _scan(replace(base, suite=suite, borrowed_suite=borrowed, obstacle=obstacle))
    if head.watch is not None and head.watch != base.watch:
        head = _scan(replace(head, root=root, base_annotations=suite.files), base)
    return head, base


def has_own_suite(base: Version, head: Version) -> bool:
    """False where main has none, or one that cannot be read, and holds the pull request's."""
    return not base.borrowed_suite and base.suite is not head.suite


def touched(head: Version, base: Version) -> list[str] | None:
    """The watched files that differ, or `None` if that cannot be told."""
    if head.watch is None or base.borrowed_suite or base.obstacle:
        return None
    paths = head.files | base.files
    return sorted(path for path in paths if head.files.get(path) != base.files.get(path))


def _scan(version: Version, base: Version | None = None) -> Version:
    """With the files that it watches now, and those that `base` watches too."""
    folder, environ = version.folder, version.environ
    suites = [version.suite, *([base.suite] if base else [])]
    # Each list is matched apart, so that an exclusion in one takes nothing from another.
    lists: list[Sequence[str]] = []
    for suite in suites:
        named = _expanded(suite.config.target.named_files(), environ)
        always = (*suite.files, *named, *version.workflows)
        lists += [always, suite.config.knowledge, suite.config.watch or ()]
    paths = {path for patterns in lists for path in find_files(folder, patterns)}
    watch = None
    if any(suite.config.watch is None for suite in suites):
        paths.update(
            _relative(path, folder) for path in _everything(version.root or folder, environ)
        )
    else:
        watch = tuple(dict.fromkeys(pattern for patterns in lists for pattern in patterns))
    return replace(
        version, watch=watch, files={path: _sha(folder / path) for path in sorted(paths)}
    )


def _load_leniently(config: Path, environ: Mapping[str, str]) -> Suite:
    """Only the version under test must have cases, and the sources that they cite."""
    return load_suite(config, environ, cases_required=False, check_sources=False)


def _expanded(patterns: Iterable[str], environ: Mapping[str, str]) -> list[str]:
    found = []
    for pattern in patterns:
        try:
            found.append(expand(pattern, environ))
        except CannotEvaluate:
            continue  # a missing variable matters only once the bot is called
    return found


def _everything(root: Path, environ: Mapping[str, str]) -> list[Path]:
    try:
        names = Repository(root, environ).files() if (root / ".git").exists() else ["."]
    except GitError:
        names = ["."]
    files = [name for name in names if SKIPPED.isdisjoint(name.split("/"))]
    inner = find_files(root, [name for name in files if (root / name).is_dir()])
    paths = [root / name for name in (*files, *inner) if (root / name).is_file()]
    results = {each for each in {path.parent for path in paths} - {root} if is_result_folder(each)}
    return [path for path in paths if path.parent not in results]


def _lend_suite(head: Version, folder: Path, exported: Path) -> None:
    for name in head.suite.files:
        source = head.folder / name
        if source.is_file() and (copy := _inside(exported, folder / name)):
            shutil.copyfile(source, copy)


def _inside(root: Path, path: Path | str) -> Path | None:
    """That place in `root`, with its folder made, unless it leads out of it."""
    place = (root / path).resolve()
    if not place.is_relative_to(root):
        return None
    place.parent.mkdir(parents=True, exist_ok=True)
    return place


def _is_empty(folder: Path) -> bool:
    return folder.is_dir() and not any(folder.iterdir())


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def _sha(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
