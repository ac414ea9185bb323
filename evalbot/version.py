"""A version of the bot: a folder, its suite, and the fingerprint of what the bot is made of."""

import filecmp
import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from evalbot import keys, surroundings
from evalbot.archive.store import is_result_folder
from evalbot.clients.checkout import Checkout
from evalbot.errors import BadInput, CannotEvaluate
from evalbot.formats.globs import SKIPPED, find_files, matches
from evalbot.git import GitError, Repository
from evalbot.messages import say
from evalbot.result import Note, Origin, note
from evalbot.secrets import Scrubber, names_a_secret
from evalbot.suite.config import Config
from evalbot.suite.load import load_suite
from evalbot.suite.suite import Suite
from evalbot.suite.target import GLUE, ModelTarget, OwnBot, RecordedTarget
from evalbot.surroundings import text_of
from evalbot.text import excerpt, printable
from evalbot.values import Json, digest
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
    unseen: Mapping[str, str] = field(default_factory=dict)
    """Changes from main that `files` cannot show, such as a mode, a link or a submodule."""
    edited: tuple[str, ...] = ()
    """For main: the repository's files that the pull request changed, watched or not."""
    doubts: Mapping[str, str] = field(default_factory=dict)
    """For main: variables whose value may come from one of those files, and from which."""

    @property
    def bot_files(self) -> dict[str, str]:
        annotations = {*self.suite.files, *self.base_annotations}
        files = {path: sha for path, sha in self.files.items() if path not in annotations}
        return files | dict(self.unseen)

    @property
    def glue(self) -> list[str]:
        return [name for name in self.suite.config.target.named_files() if Path(name).stem == GLUE]

    @property
    def runs_here(self) -> bool:
        """Whether it inherits the job's environment and packages."""
        target = self.suite.config.target
        return isinstance(target, OwnBot) and not target.remote

    @property
    def workflow_text(self) -> str:
        return "\n---\n".join(text_of(self.folder / name) for name in self.workflows)

    @cached_property
    def named_variables(self) -> set[str]:
        files = [path for path in self.bot_files if path not in self.workflows]
        inherited = surroundings.names_in(self.folder / path for path in files if self.runs_here)
        return inherited | variables_in(self.target_keys)

    @cached_property
    def environment(self) -> dict[str, str]:
        environ = self.environ if self.runs_here else {}
        return surroundings.digests(environ, self.named_variables, self.workflow_text)

    @property
    def fingerprint(self) -> str:
        encoding = self.suite.config.encoding  # it decides what a model reads in the same bytes
        target = self.target_keys | ({"encoding": encoding} if encoding else {})
        return keys.fingerprint(self.bot_files, target, self.suite.knowledge)

    @property
    def target_keys(self) -> dict[str, Json]:
        """The keys of the target that can change a reply."""
        inert = {"sandbox", "version", "main_url"}
        return self.suite.config.target.model_dump(
            mode="json", exclude_defaults=True, exclude=inert
        )

    @property
    def settings(self) -> dict[str, str]:
        """A variable can change the replies as a file can. A new secret does not."""
        target, variables = self.suite.config.target, variables_in(self.target_keys) - {"PORT"}
        if isinstance(target, ModelTarget) and not target.base_url:
            variables.add(target.base_url_variable)
        names = (name for name in variables if not names_a_secret(name))
        values = {name: self.environ.get(name, "") for name in sorted(names)}
        if self.root and self.working_folder:  # a path is the same setting in a copy
            working = self.working_folder / os.path.relpath(self.root, self.folder)
            move = (str(self.root), os.path.normpath(working))
            values = {name: value.replace(*move) for name, value in values.items()}
        return {name: keys.setting(value) for name, value in values.items()}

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
                    raise CannotEvaluate(say("version.outside", path=path))
                if data is None:
                    target.unlink(missing_ok=True)
                else:
                    target.write_bytes(data)
            environ = Checkout(folder, self.environ, working_folder=self.folder).own_environ()
            suite = _load_leniently(folder / self.suite.files[0], environ)
            if self.suite.files[0] not in files:  # the target may have been derived too
                suite = suite.model_copy(update={"config": self.suite.config})
            working = self.working_folder or self.folder
            moved = replace(self, folder=folder, root=copy, working_folder=working)
            yield _scan(replace(moved, suite=suite, environ=environ))

    def with_target(self, changes: Mapping[str, Json]) -> "Version":
        """The same files, reached with other keys of `target`. `None` takes a key out."""
        written = self.suite.config.target.model_dump(exclude_unset=True)
        keys_kept = {
            key: each for key, each in (written | dict(changes)).items() if each is not None
        }
        target = Config.model_validate({"target": keys_kept}).target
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
    found = _scan(Version(folder, suite, origin, None, {}, names, root=root, environ=dict(environ)))
    if origin.event is not None:
        found = _noting(found, environment=found.environment)
    if not (repository and origin.commit):
        return found
    title = Scrubber(environ).clean(printable(repository.title(origin.commit) or ""))
    # In a workflow, what differs from the commit was generated from it.
    uncommitted = origin.event is None and _has_uncommitted(found, repository)
    return _noting(found, commit_title=excerpt(title, 200) or None, uncommitted=uncommitted)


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
    changes = _changes(Repository(root, head.environ), exported, origin.commit)
    changes = {_relative(root / name, head.folder): how for name, how in changes.items()}
    texts = {
        name: (text_of(folder / name), text_of(head.folder / name))
        for name in changes
        if name not in (*head.suite.files, *head.workflows)
    }
    environ, doubts = surroundings.mains_environment(head.environ, texts, head.workflow_text)
    environ = Checkout(folder, environ, working_folder=head.folder).own_environ()
    obstacle = None
    try:
        suite = _load_leniently(folder / config.name, environ)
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
    base = replace(base, environ=environ, edited=tuple(changes), doubts=doubts, unseen={})
    base = _scan(replace(base, suite=suite, borrowed_suite=borrowed, obstacle=obstacle))
    if head.watch is not None and head.watch != base.watch:
        head = _scan(replace(head, root=root, base_annotations=suite.files), base)
    theirs = {(head.folder / name).resolve(): name for name in changes}
    if shared := theirs.keys() & {(folder / name).resolve() for name in base.files}:
        shares = note("note.base_shared", file=theirs[min(shared)])
        base = replace(base, obstacle=base.obstacle or shares)
    unseen = {name: how for name, how in changes.items() if _is_unseen(name, head, base)}
    return _listing_files(replace(head, unseen=unseen)), base


def has_own_suite(base: Version, head: Version) -> bool:
    """False where main has none, or one that cannot be read, and holds the pull request's."""
    return not base.borrowed_suite and base.suite is not head.suite


def touched(head: Version, base: Version) -> list[str] | None:
    """The watched files that differ, or `None` if that cannot be told."""
    if head.watch is None or base.borrowed_suite or base.obstacle:
        return None
    paths = head.files | base.files
    differing = {path for path in paths if head.files.get(path) != base.files.get(path)}
    return sorted(differing | head.unseen.keys())


def _changes(repository: Repository, exported: Path, commit: str | None) -> dict[str, str]:
    """What each path that differs from main's now is. Git may not hold main's commit."""
    root = repository.root
    try:
        entries = repository.git("ls-files", "-z", "--stage").split("\0")[:-1]
    except GitError:
        entries = []
    tracked = {name: about.split() for about, _, name in (e.partition("\t") for e in entries)}
    names = set(tracked)
    for up, folders, files in os.walk(exported):
        links = [name for name in folders if Path(up, name).is_symlink()]
        names.update(_relative(Path(up, name), exported) for name in (*files, *links))
    changes = {}
    for name in sorted(names):
        old, new = exported / name, root / name
        if name in tracked and tracked[name][0] == "160000":
            pinned = None
            with suppress(GitError):
                pinned = repository.git("rev-parse", f"{commit}:{name}")
            if pinned != tracked[name][1] and (_is_empty(new) or not new.exists()):
                changes[name] = tracked[name][1]
        elif (kind := _kind(new)) != _kind(old) or (
            new.is_file() and old.is_file() and not filecmp.cmp(old, new, shallow=False)
        ):
            changes[name] = f"{kind} {_sha(new) if new.is_file() else ''}"
    return changes


def _kind(path: Path) -> str:
    if path.is_symlink():
        return f"link to {path.readlink()}"
    if not path.is_file():
        return "none"
    return "program" if path.stat().st_mode & 0o100 else "file"


def _is_unseen(name: str, head: Version, base: Version) -> bool:
    """Whether a change may alter the bot, and yet leaves its fingerprint as it was."""
    if name in (*head.suite.files, *base.suite.files):
        # The bot may import the module of a criterion.
        code = (text_of(head.folder / path) for path in head.bot_files if path.endswith(".py"))
        imports = re.compile(rf"(?m)^\s*(from|import) .*\b{re.escape(Path(name).stem)}\b")
        return name.endswith(".py") and any(map(imports.search, code))
    if head.files.get(name) != base.files.get(name):
        return False
    if head.watch is None:
        # A prompt may lie beside a result, but only its result folder has one of these.
        own = Path(name).stem in ("result", "base", "report", "comment", "summary")
        return not (own and any(is_result_folder((v.folder / name).parent) for v in (head, base)))
    inside = any(pattern.startswith(f"{name}/") for pattern in head.watch)
    return name in head.files or inside or matches(name, head.watch)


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
    files = {path: _sha(folder / path) for path in sorted(paths)}
    return _listing_files(replace(version, watch=watch, files=files))


def _listing_files(version: Version) -> Version:
    """Short digests: enough to tell that a file changed, and too little to tell what it holds."""
    files = version.files | {path: digest(how) for path, how in version.unseen.items()}
    return _noting(version, watched={printable(path): sha[:8] for path, sha in files.items()})


def _noting(version: Version, **facts: object) -> Version:
    return replace(version, origin=version.origin.model_copy(update=facts))


def _has_uncommitted(version: Version, repository: Repository) -> bool:
    try:
        changed = set(repository.uncommitted())
    except GitError:
        return True  # nothing shows that these files are the commit's
    config = version.suite.config
    deleted = [_relative(path, version.folder) for path in changed if not os.path.lexists(path)]
    lists = (config.cases, config.knowledge, version.watch or ())
    if any(version.watch is None or matches(path, each) for path in deleted for each in lists):
        return True
    paths = (version.folder / name for name in version.files if changed)
    places = (each for path in paths for each in (Path(os.path.normpath(path)), path.resolve()))
    return any(not changed.isdisjoint((place, *place.parents)) for place in places)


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
    """With the glue that came with it, but never a file of the bot itself."""
    glue = [name for name in head.glue if not (folder / name).exists()]
    for name in (*head.suite.files, *glue):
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
