"""What a report should add about the suite itself."""

from collections.abc import Iterable, Mapping

from evalbot.judge import standing
from evalbot.result import Note, note
from evalbot.suite.lint.tools import tool_notes
from evalbot.suite.suite import Suite
from evalbot.trace import Trace


def hints(suite: Suite, mains: Suite | None, traces: Mapping[str, Iterable[Trace]]) -> list[Note]:
    shown = (traces.get(case.request, ()) for case in suite.cases if not case.holdout)
    found = tool_notes(suite, (trace for each in shown for trace in each))
    if mains and mains.knowledge != suite.knowledge:
        from evalbot.suite.lint.edit import edit_notes

        found = edit_notes(suite, mains) + found
    return [*standing.notes(suite, mains), *(note(key, **values) for key, values in found)]
