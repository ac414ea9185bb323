"""Cases from what a team already keeps: questions and answers, or promptfoo's tests."""

from dataclasses import dataclass, field
from pathlib import Path

from evalbot.authoring.starter import annotated
from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import read_document
from evalbot.formats.text import display_path
from evalbot.messages import Translator
from evalbot.suite.case_files import read_plain_cases
from evalbot.values import Json


@dataclass(frozen=True)
class Imported:
    cases: list[dict[str, Json]] = field(default_factory=list)
    config: dict[str, Json] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)
    """What could not be converted."""
    answers: bool = False
    """The cases are questions and answers, whose checks are still to be proposed."""

    def annotated(self, say: Translator) -> list[dict[str, Json]]:
        why = say("init.why_proposed")
        return [annotated(case, why) for case in self.cases] if self.answers else self.cases


def import_cases(source: Path, variable: str | None) -> Imported:
    if _is_promptfoo(source):
        from evalbot.authoring.promptfoo import convert

        converted = convert(source, variable)
        dropped = [str(each) for each in converted.dropped]
        imported = Imported(list(converted.cases), dict(converted.config), dropped)
    else:
        imported = Imported(read_plain_cases(source), answers=True)
    if not imported.cases:
        cause = Problem("There is no question to import here.", file=display_path(source))
        raise BadInput(cause, *map(Problem, imported.dropped))
    return imported


def _is_promptfoo(source: Path) -> bool:
    if source.name.startswith("promptfoo"):
        return True
    if source.suffix.lower() not in (".yml", ".yaml", ".json"):
        return False
    data = read_document(source).data
    return isinstance(data, dict) and not data.keys().isdisjoint(("tests", "providers", "prompts"))
