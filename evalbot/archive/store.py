"""Reading and writing `result.json`, and the journal from which a killed run resumes."""

import json
import logging
import os
import secrets
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

from pydantic import ValidationError

from evalbot.errors import BadInput, Problem
from evalbot.messages import os_reason, say
from evalbot.result import FORMAT, Result
from evalbot.suite.case import Case
from evalbot.trace import Trace

_log = logging.getLogger(__name__)

RESULT = "result.json"
BASE = "base.json"
"""Main's side, beside the result of a review."""
JOURNAL = "unfinished.jsonl"
BASE_JOURNAL = "unfinished-base.jsonl"

MAX_BYTES = 512 * 2**20
"""Of one result, unzipped."""


def result_bytes(result: Result) -> bytes:
    return result.model_dump_json(exclude_defaults=True, ensure_ascii=False).encode() + b"\n"


def write_atomically(path: Path, data: bytes) -> None:
    """A reader finds the old file or the new one, never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_result(path: Path) -> Result:
    """From a result folder, a result file or an artifact's zip."""
    data = _member(path, RESULT)
    if data is None:
        raise BadInput(Problem(say("archive.no_result"), say("archive.no_result_fix"), str(path)))
    return parse_result(data, str(path / RESULT if path.is_dir() else path))


def read_baseline(path: Path) -> Result:
    return check_baseline(read_result(path), str(path))


def check_baseline(result: Result, name: str = "") -> Result:
    if result.selection:
        raise BadInput(Problem(say("archive.partial"), say("archive.partial_fix"), name))
    return result


def read_base(path: Path) -> Result | None:
    """Main's side, if the result at `path` came from a review."""
    place = path.parent if path.name == RESULT else path
    data = _member(place, BASE) if place.is_dir() or zipfile.is_zipfile(place) else None
    return None if data is None else parse_result(data, str(place / BASE))


def unzipped(archive: bytes | Path, member: str, name: str) -> bytes | None:
    """One file of a zip, which may hold the result folder itself. Nothing is written to disk."""
    try:
        with zipfile.ZipFile(BytesIO(archive) if isinstance(archive, bytes) else archive) as opened:
            found = [each for each in opened.infolist() if each.filename.split("/")[-1] == member]
            if not found:
                return None
            entry = min(found, key=lambda each: each.filename.count("/"))
            _check_size(entry.file_size, name)
            with opened.open(entry) as file:
                return file.read(entry.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        cause = say("archive.damaged_zip", why=error)
        raise BadInput(Problem(cause, say("archive.damaged_zip_fix"), name)) from None


def parse_result(data: bytes, name: str) -> Result:
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        cause, fix = say("archive.cut_off"), say("archive.damaged_fix")
        raise BadInput(Problem(cause, fix, name, getattr(error, "lineno", None))) from None
    version = content.get("format") if isinstance(content, dict) else None
    if not isinstance(version, int):
        raise BadInput(Problem(say("archive.foreign"), say("archive.no_result_fix"), name))
    if version > FORMAT:
        cause = say("archive.newer", found=version, known=FORMAT)
        raise BadInput(Problem(cause, say("archive.newer_fix"), name))
    try:
        return Result.model_validate(content)
    except ValidationError as error:
        cause = say("archive.damaged", place=".".join(map(str, error.errors()[0]["loc"])))
        raise BadInput(Problem(cause, say("archive.damaged_at_fix"), name)) from None


def is_result_folder(folder: Path) -> bool:
    """By the keys of its result, which a person may have reformatted."""
    for name in (RESULT, JOURNAL):
        with suppress(OSError, ValueError, RecursionError), (folder / name).open("rb") as file:
            content = json.loads(
                file.read(MAX_BYTES) if name == RESULT else file.readline(MAX_BYTES)
            )
            if isinstance(content, dict) and {"format", "tool_version", "traces"} <= content.keys():
                return True
    return False


def _member(path: Path, member: str) -> bytes | None:
    file = path / member if path.is_dir() else path
    if not file.is_file():
        return None
    with file.open("rb") as opened:
        if opened.read(2) == b"PK":
            return unzipped(file, member, str(file))
    _check_size(file.stat().st_size, str(file))
    return file.read_bytes()


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        cause = say("archive.too_large", limit=MAX_BYTES // 2**20)
        raise BadInput(Problem(cause, say("archive.too_large_fix"), name))


class Journal:
    """Each trace, on disk as soon as it ends. A failure to write it never stops the run."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._failed = False

    def start(self, result: Result, *, base: bool = False) -> Callable[[Case, Trace], None]:
        """A resumed run may be killed in its turn, so what it took over is written first."""
        path = self._folder / (BASE_JOURNAL if base else JOURNAL)
        bare = result.suite.model_copy(update={"cases": (), "knowledge": {}, "prompts": {}})
        with self._writing(path):
            write_atomically(path, result_bytes(result.model_copy(update={"suite": bare})))

        def record(case: Case, trace: Trace) -> None:
            line = f"[{json.dumps(case.request)},{trace.model_dump_json(exclude_defaults=True)}]\n"
            if not self._failed:
                with self._writing(path), path.open("ab") as file:
                    file.write(line.encode())

        return record

    def discard(self) -> None:
        """Once the result is written."""
        for name in (JOURNAL, BASE_JOURNAL):
            (self._folder / name).unlink(missing_ok=True)

    @contextmanager
    def _writing(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._failed:
                _log.warning(say("archive.no_journal", path=path, why=os_reason(error)))
            self._failed = True


def read_journal(path: Path) -> Result | None:
    if not path.is_file():
        return None
    first, *lines = path.read_bytes().split(b"\n")
    start = parse_result(first, str(path))
    traces = dict(start.traces)
    for line in lines:
        with suppress(ValueError):  # the line that was being written
            request, trace = json.loads(line)
            traces[request] = (*traces.get(request, ()), Trace.model_validate(trace))
    return start.model_copy(update={"traces": traces})
