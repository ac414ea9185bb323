"""Each trace, on disk as soon as it ends, so that even a killed run can be resumed."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from evalbot.archive.store import JOURNAL, parse_result, result_bytes, write_atomically
from evalbot.result import Result
from evalbot.suite.case import Case
from evalbot.trace import Trace


@contextmanager
def journal(
    folder: Path, start: Result, earlier: Sequence[Result]
) -> Iterator[Callable[[Case, Trace], None]]:
    """Removed on a normal exit, by when the caller must have written the result."""
    path = folder / JOURNAL
    bare = start.suite.model_copy(update={"cases": (), "knowledge": {}, "prompts": {}})
    # A resumed run may be killed in its turn, so what it took over is written first.
    same = (each for each in reversed(earlier) if each.same_version(start))
    kept = {request: traces for each in same for request, traces in each.traces.items()}
    write_atomically(path, result_bytes(start.model_copy(update={"suite": bare, "traces": kept})))
    with path.open("a", encoding="utf-8", buffering=1) as file:

        def record(case: Case, trace: Trace) -> None:
            file.write(
                f"[{json.dumps(case.request)},{trace.model_dump_json(exclude_defaults=True)}]\n"
            )

        yield record
    path.unlink()


def read_journal(folder: Path) -> Result | None:
    path = folder / JOURNAL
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
