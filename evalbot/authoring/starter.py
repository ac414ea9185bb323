"""A first suite, drawn from the knowledge files, with the facts that a reply must contain."""

import re
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import PurePosixPath

from evalbot.formats.sheets import fold
from evalbot.language import lexicon
from evalbot.language.facts import Figure, mentions, states
from evalbot.language.facts.quantities import CURRENCIES, DURATIONS
from evalbot.language.facts.values import Quantity, Range
from evalbot.language.sentences import sentences
from evalbot.lint.sources import body, telling_figures
from evalbot.messages import Translator
from evalbot.suite.knowledge import Knowledge, Section
from evalbot.suite.sheets.columns import RESPONSES
from evalbot.suite.writing import id_from
from evalbot.values import Json

_MOST_FACTS = 4
"""More would fail a right answer that is merely shorter."""

_ADDRESS = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?:https?://|www\.)[^\s<>()\"]*[\w/]"
_PHONE = r"(?<![\w.,])(?:\+\d{1,3} )?\d{1,4}(?:[ .-]\d\d){2,}(?!\w|[.,-]\d)"
_STRESSED = r"\*\*([^*\n]{2,40})\*\*|`([^`\n]{2,40})`|[“«\"]\s?([^“”«»\"\n]{2,40}?)\s?[”»\"]"
_NAME = r"(?<=[\w,] )[A-ZÀ-Ý][\w-]+(?: [A-ZÀ-Ý][\w-]+)*"  # capitals within a sentence
_WORD = r"[^\W\d_]{4,}"
_NOUN = rf"\b(?:(?:{'|'.join(lexicon.words('starter.before_nouns'))}) |l['’])({_WORD})"
_LIST_MARK = r"(?m)^\s*\d+[.)] "
_EMPTY_WORDS = re.compile("|".join(lexicon.words("starter.empty")))
_VERDICT = rf"(?i)\A\W*({'|'.join(lexicon.words('starter.verdicts'))})\b"

_MOST_CASES = 20
"""Few enough for a person to read them all."""

SHORT = 4
"""Sentences."""

_NO_SUBJECT = re.compile(rf"(?i)\b({'|'.join(lexicon.words('starter.no_subject'))})\b")
_NOT_PROSE = r"(?ms)\A---\n.*?\n---|```.*?```|<!--.*?-->|^\|[^\n]*|!\[[^\n]*?\)"


@dataclass(frozen=True)
class Imported:
    cases: list[dict[str, Json]] = field(default_factory=list)
    config: dict[str, Json] = field(default_factory=dict)
    """Keys of evalbot.yml. Where a model's target lacks its `prompt`, `init` looks for one."""
    dropped: list[str] = field(default_factory=list)
    """A sentence for each thing that was left out, or whose meaning shifts."""
    answers: bool = False
    """The cases are questions and answers, whose checks are still to be proposed."""
    files: dict[str, str] = field(default_factory=dict)
    """The text of each prompt that `config` names and that is still to be written."""

    def annotated(self, say: Translator) -> list[dict[str, Json]]:
        why = say("init.why_proposed")
        return (
            [annotated(_answered(c, say), why) for c in self.cases] if self.answers else self.cases
        )


def first_few(names: list[str], most: int = 10) -> str:
    return ", ".join(names[:most]) + ("…" if names[most:] else "")


def answer_note(case: dict[str, Json]) -> str | None:
    """A `response` may be only what a bot once said, so it serves where nothing is expected."""
    notes = case.get("notes")
    if case.get("reference") or case.get("expect") or not isinstance(notes, dict):
        return None
    return next((name for name, text in notes.items() if text and fold(name) in RESPONSES), None)


def _answered(case: dict[str, Json], say: Translator) -> dict[str, Json]:
    if not (name := answer_note(case)):
        return case
    case = {"why": say("init.why_response", name=name)} | case
    notes = dict(case.pop("notes"))
    return case | {"reference": notes.pop(name)} | ({"notes": notes} if notes else {})


def key_facts(answer: str, question: str) -> list[str]:
    """Figures, addresses and names; failing those, the weightiest words. All are in the answer."""
    contacts = f"{_ADDRESS}|{_PHONE}"
    prose = re.sub(_LIST_MARK, "", re.sub(contacts, "…", answer))
    figures = [figure.text for figure in telling_figures(prose)]
    stressed = ["".join(groups) for groups in re.findall(_STRESSED, prose)]
    names = [name for name in re.findall(_NAME, prose) if not _EMPTY_WORDS.fullmatch(name.lower())]
    exact = [*figures, *re.findall(contacts, answer), *stressed, *names]
    return (
        _usable(exact, answer, question, _MOST_FACTS)
        or _usable(_weighty(_NOUN, prose), answer, question, 2)
        or _usable(_weighty(_WORD, prose), answer, question, 1)
        or _usable(re.findall(_VERDICT, answer), answer, question, 1)
    )


def _weighty(pattern: str, prose: str) -> list[str]:
    words = sorted(re.findall(pattern, prose.lower()), key=len, reverse=True)
    return [word for word in words if not _EMPTY_WORDS.fullmatch(word)]


def _usable(candidates: list[str], answer: str, question: str, most: int) -> list[str]:
    """What the question already says would let its echo pass."""
    kept: list[str] = []
    for fact in candidates:
        new = not any(mentions(fact, each) or mentions(each, fact) for each in kept)
        if len(kept) < most and new and states(answer, fact) and not mentions(question, fact):
            kept.append(fact)
    return kept


def annotated(case: dict[str, Json], why: str) -> dict[str, Json]:
    """A case with a reference answer and no checks gains some, or else becomes a draft."""
    turns = case.get("input")
    listed = turns if isinstance(turns, list) else []
    own_checks = any(isinstance(turn, dict) and "expect" in turn for turn in listed)
    expect = case.get("expect") or {}
    if "accuracy" in expect or expect.get("refusal") is True or own_checks:
        return case
    if facts := key_facts(str(case.get("reference") or ""), str(turns)):
        checks = {"accuracy": {"contains": facts}} | expect
        return case | {"expect": checks, "why": case.get("why") or why}
    return case if expect else case | {"draft": True}


def starter_cases(
    knowledge: Knowledge, say: Translator, *, escalates: bool
) -> list[dict[str, Json]]:
    """One case for each section that states something, taken from each file in turn."""
    by_file = [knowledge.sections(path) for path in knowledge.files]
    in_turn = (section for section in chain(*zip_longest(*by_file)) if section)
    drawn: dict[str, tuple[Section, dict[str, Json]]] = {}
    for section in in_turn:
        if case := _from_section(section, say):
            drawn.setdefault(case["input"], (section, case))
        if len(drawn) == _MOST_CASES:
            break
    ordered = sorted(drawn.values(), key=lambda each: (each[0].path, each[0].line))
    cases = [*(case for _, case in ordered), *_for_any_bot(say, escalates=escalates)]
    taken: set[str] = set()
    for index, case in enumerate(cases):
        taken.add(name := id_from(case["title"], taken))
        cases[index] = {"id": name} | case
    return cases


def _from_section(section: Section, say: Translator) -> dict[str, Json] | None:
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
    opening_hours = re.search(r"\dh\d* ?(à|-|–) ?\d", figure.text)
    if opening_hours or not isinstance(value, Quantity):
        return None
    if value.unit in DURATIONS:
        return "duration"
    return "amount" if value.unit in CURRENCIES or value.unit == "%" else None


def _for_any_bot(say: Translator, *, escalates: bool) -> list[dict[str, Json]]:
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
