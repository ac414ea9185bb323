"""Small phrases that every report shares."""

from collections.abc import Sequence

from evalbot.grading.grades import Critical
from evalbot.messages import Translator
from evalbot.report.document import Bold, Span
from evalbot.result import Note
from evalbot.suite.case import Case
from evalbot.text import cut


def criterion_name(say: Translator, criterion: str) -> str:
    return capitalised(say.name("criterion", criterion))


def kind_name(say: Translator, error: Critical) -> str:
    """Any other failure that a case lists as critical is named after its criterion."""
    other = say("comment.critical_failure", criterion=say.name("criterion", error.kind))
    return say.name("kind", error.kind, other)


def case_name(case: Case) -> list[Span]:
    name = f"`{cut(case.id, 80)}`"
    return [Bold(cut(case.title, 100)), f" ({name})"] if case.title else [Bold(cut(case.id, 80))]


def note_text(say: Translator, note: Note) -> str:
    values = {
        key: cut(each, 400) if isinstance(each, str) else each for key, each in note.values.items()
    }
    if isinstance(criterion := values.get("criterion"), str):
        values["criterion"] = say.name("criterion", criterion)
    try:
        return say(note.key, **values)
    except (LookupError, OSError, ValueError):
        # A stored result may hold a note that this release no longer knows.
        return " ".join([note.key, *map(str, values.values())])


def listed(say: Translator, items: Sequence[str]) -> str:
    *others, last = items
    return say("reading.and", first=", ".join(others), last=last) if others else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def signed(delta: int) -> str:
    return f"+{delta}" if delta > 0 else f"−{-delta}" if delta else "="
