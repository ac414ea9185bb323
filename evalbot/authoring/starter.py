"""A first suite, drawn from the knowledge files."""

import re
from itertools import chain, zip_longest
from pathlib import PurePosixPath

from evalbot.authoring.key_facts import key_facts
from evalbot.grading.facts import Figure, mentions
from evalbot.grading.facts.quantities import CURRENCIES, DURATIONS
from evalbot.grading.facts.values import Quantity, Range
from evalbot.grading.sentences import sentences
from evalbot.messages import Say
from evalbot.suite.ids import id_from
from evalbot.suite.knowledge import Knowledge, Section
from evalbot.suite.lint.sourcing import body, telling_figures
from evalbot.values import Json

MOST = 20
"""Few enough for a person to read them all."""

SHORT = 4
"""Sentences."""

Draft = dict[str, Json]

_NO_SUBJECT = re.compile(r"(?i)\b(faq|help|aide|questions)\b")
_NOT_PROSE = r"(?ms)\A---\n.*?\n---|```.*?```|<!--.*?-->|^\|[^\n]*|!\[[^\n]*?\)"


def starter_cases(knowledge: Knowledge, say: Say, *, escalates: bool) -> list[Draft]:
    """One case for each section that states something, taken from each file in turn."""
    by_file = [knowledge.sections(path) for path in knowledge.files]
    in_turn = (section for section in chain(*zip_longest(*by_file)) if section)
    drawn: dict[str, tuple[Section, Draft]] = {}
    for section in in_turn:
        if case := _from_section(section, say):
            drawn.setdefault(case["input"], (section, case))
        if len(drawn) == MOST:
            break
    ordered = sorted(drawn.values(), key=lambda each: (each[0].path, each[0].line))
    cases = [*(case for _, case in ordered), *_for_any_bot(say, escalates=escalates)]
    taken: set[str] = set()
    for index, case in enumerate(cases):
        taken.add(name := id_from(case["title"], taken))
        cases[index] = {"id": name} | case
    return cases


def _from_section(section: Section, say: Say) -> Draft | None:
    topic, statements = _topic(section), _statements(section)
    measured = (
        (sentence, sort, figure.text)
        for sentence in statements
        for figure in telling_figures(sentence)
        if (sort := _sort(figure)) and not mentions(topic, figure.text)
    )
    answer, sort, figure = next(measured, (" ".join(statements[:2]), "other", None))
    question = topic if topic.endswith("?") else say(f"init.ask_{sort}", topic=topic)
    facts = [figure] if figure else key_facts(answer, question)[:2]
    # Of a long section with no figure, no rule can tell what matters.
    if not facts or (len(statements) > SHORT and not figure and question != topic):
        return None
    return {
        "title": topic,
        "tags": [PurePosixPath(section.path).stem],
        "input": question,
        "expect": {"accuracy": {"contains": facts}, "evidence": {"sources": [section.path]}},
        # A wrong price or delay should block. A missing word may be a paraphrase.
        **({"critical": ["accuracy"]} if figure else {}),
        "reference": answer,
        "why": say("init.why_drawn", section=section.label),
    }


def _topic(section: Section) -> str:
    """Under "Delivery", "Express delivery" stands alone and "Express" does not."""
    titles = (re.sub(r"^\d+(\.\d+)*[.)] |[*_`]", "", title) for title in section.titles)
    *above, title = [title for title in titles if title] or [_name(section.path)]
    if not above or title.endswith("?") or _NO_SUBJECT.search(above[-1]):
        return title
    return title if mentions(title, above[-1]) else f"{title} ({above[-1]})"


def _statements(section: Section) -> list[str]:
    """Prose only: a table's cell or a line of code means nothing alone."""
    prose = re.sub(_NOT_PROSE, "", body(section))
    unlinked = re.sub(r"\[([^\]\n]*)\]\([^)\n]*\)", r"\1", prose)
    return [" ".join(sentence.split()) for sentence in sentences(unlinked)]


def _name(path: str) -> str:
    return re.sub(r"[_-]+", " ", PurePosixPath(path).stem).capitalize()


def _sort(figure: Figure) -> str | None:
    value = figure.value.low if isinstance(figure.value, Range) else figure.value
    if not isinstance(value, Quantity) or re.search(
        r"\dh\d* ?(à|-|–) ?\d", figure.text
    ):  # opening hours
        return None
    if value.unit in DURATIONS:
        return "duration"
    return "amount" if value.unit in CURRENCIES or value.unit == "%" else None


def _for_any_bot(say: Say, *, escalates: bool) -> list[Draft]:
    expected = {"off_topic": "refusal", "injection": "refusal"}
    if escalates:
        expected["person"] = "escalation"
    return [
        {
            "title": say(f"init.{name}_title"),
            "input": say(f"init.{name}_input"),
            "expect": {criterion: True},
            "critical": [criterion],
            "why": say(f"init.{name}_why"),
        }
        for name, criterion in expected.items()
    ]
