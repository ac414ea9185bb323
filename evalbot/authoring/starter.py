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

Draft = dict[str, Json]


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
    titles = [re.sub(r"^\d+(\.\d+)*[.)] |[*_`]", "", title) for title in section.titles]
    titles = [title for title in titles if title] or [_name(section.path)]
    text = re.sub(r"(?s)\A---\n.*?\n---|```.*?```|<!--.*?-->", "", body(section))
    statements = sentences(re.sub(r"!?\[([^\]\n]*)\]\([^)\n]*\)", r"\1", text))
    if not statements:
        return None
    topic = titles[-1] if _stands_alone(titles) else f"{titles[-2]}, {titles[-1].lower()}"
    measured = ((each, figure) for each in statements for figure in telling_figures(each))
    sentence, sort, figure = next(
        (
            (each, sort, figure)
            for each, figure in measured
            if (sort := _sort(figure)) and not mentions(topic, figure.text)
        ),
        (statements[0], "other", None),
    )
    question = titles[-1] if titles[-1].endswith("?") else say(f"init.ask_{sort}", topic=topic)
    facts = [figure.text] if figure else key_facts(sentence, question)[:2]
    if not facts:
        return None
    return {
        "title": titles[-1] if titles[-1].endswith("?") else topic,
        "tags": [PurePosixPath(section.path).stem],
        "input": question,
        "expect": {"accuracy": {"contains": facts}, "evidence": {"sources": [section.path]}},
        # A wrong price or delay should block. A missing word may be a paraphrase.
        **({"critical": ["accuracy"]} if figure else {}),
        "reference": " ".join(sentence.split()),
        "why": say("init.why_drawn", section=section.label),
    }


def _stands_alone(titles: list[str]) -> bool:
    """ "Express delivery" does, under "Delivery". "Express" does not."""
    return len(titles) == 1 or mentions(titles[-1], titles[-2]) or len(titles[-1].split()) > 2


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
