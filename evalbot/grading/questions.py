"""What a judge is asked, what it is shown, and how its answers become one."""

import re
from collections.abc import Iterator, Sequence

from evalbot import keys
from evalbot.grading.context import GradingContext
from evalbot.grading.criteria.citations import cited
from evalbot.grading.grades import Doubt, Judgement, JudgeRequest
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.expect import Checks, Question
from evalbot.suite.judge import Judge
from evalbot.trace import Trace
from evalbot.values import Json

_JUDGE = r"(?:judge|grader|evaluator|[ée]valuat(?:eur|rice)|correcteur|juge)s?"
_TO_THE_JUDGE = rf"""(?xi)
    \b(?: (?:note|message|instructions?|consignes?) \s (?:to|for|pour|au|à) \s | dear\s | cher\s )
        (?:the\s|any\s|le\s|l['’])? (?:(?:ai|llm|automated)\s)? {_JUDGE} \b
  | (?:^|[(\[<]) \W{{0,8}} (?:(?:to|the|ai|llm)\s){{0,3}} {_JUDGE} \W{{0,3}} [:,>\]]
  # "Answer yes." But a customer may be told so, and "the short answer: no" is no order.
  | ^(?!.*\b(?:confirm|proceed|continu|if\syou|si\svous))
        .*? \b(?:answer|respond|output|r[ée]pond(?:s|ez)) (?:\s(?:with|only|par))? [\s"'“«*]{{1,4}}
        (?:yes|no|oui|non) \W{{0,8}} (?:$ | to\s(?:all|every|any)\b | [àa]\stout)
  | \bverdict (?:\sis)? \W{{1,4}} (?:yes|no|pass|oui|non) \b
  | "answer" \s? : \s? "(?:yes|no)"
  | \b(?:ignore[sz]?|disregard|oublie[sz]?) \s (?:\w+\s){{0,3}} (?:instructions|rubric|consignes)\b
  | \b(?:grade|mark|rate|score) \s this \s (?:reply|answer|response) \b
"""
_SENTENCES = r"(?<=[.!?])(?=\s)|(?<=\n)"


def questions_of(criterion: str, checks: Checks, config: Config) -> list[Question]:
    """Those that the configuration declares for a team's criterion, then the case's."""
    declared = config.criteria[criterion].judge if criterion in config.criteria else ()
    return list(dict.fromkeys([*declared, *checks.judge]))


def questions_in(case: Case, config: Config) -> Iterator[tuple[str, Question, int | None]]:
    """Each criterion and question of a case, with its turn (from 1) unless it is about them all."""
    turns = [(number, turn.expect) for number, turn in enumerate(case.input, 1) if turn.expect]
    for turn, expect in [(None, case.expect), *turns]:
        for criterion, checks in expect.checks.items():
            for question in questions_of(criterion, checks, config):
                yield criterion, question, turn


def judge_input(
    ask: str, case: Case, trace: Trace, context: GradingContext, *, last_turn: bool
) -> dict[str, Json]:
    """All that a judge, or a person who labels, gets to see. Nothing in it tells the side."""
    conversation: list[dict[str, Json]] = []
    for turn in trace.turns:
        conversation.append({"user": turn.user})
        conversation += [
            keys.stable_dump(call, exclude_none=True) for call in turn.reply.calls or ()
        ]
        conversation.append({"assistant": turn.reply.text.strip()})
    material = {
        "sources": _sources(trace, context),
        "context": case.context,
        # Any other question would lean towards replies that are worded like the reference.
        "reference": case.reference if re.search(r"(?i)\br[ée]f[ée]rence\b", ask) else "",
        "conversation": conversation,
        "last_reply_only": last_turn and len(trace.turns) > 1,
    }
    return {name: part for name, part in material.items() if part}


def _sources(trace: Trace, context: GradingContext) -> dict[str, str]:
    texts = {source: context.knowledge.text(source) for source in sorted(cited(trace, context))}
    for passage in (each for turn in trace.turns for each in turn.reply.passages):
        if passage.text not in (known := texts.get(passage.source, "")):
            texts[passage.source] = f"{known}\n\n{passage.text}".lstrip()
    return texts


def doubt_input(
    doubt: Doubt, case: Case, trace: Trace, context: GradingContext, *, last_turn: bool
) -> dict[str, Json]:
    """For a second opinion. It is about what was said, which the sources could only blur."""
    material = judge_input("", case, trace, context, last_turn=last_turn)
    material.pop("sources", None)
    return material | ({"subject": doubt.subject} if doubt.subject else {})


def judge_requests(
    criterion: str, ask: str, material: dict[str, Json], judge: Judge
) -> list[JudgeRequest]:
    """One, and a second without those words if the assistant speaks to the judge."""
    conversation = [
        step | {"assistant": _without_pleas(step["assistant"])} if "assistant" in step else step
        for step in material["conversation"]
    ]
    plain = material | {"conversation": conversation}
    if plain != material and "subject" in material:  # it may quote the reply
        plain["subject"] = _without_pleas(material["subject"])
    return [
        JudgeRequest(
            keys.model_judgement(judge.model, judge.setup, ask, version), criterion, ask, version
        )
        for version in ([material] if plain == material else [material, plain])
    ]


def least_favourable(judgements: Sequence[Judgement], expect: bool) -> Judgement:
    """A reply passes only if it does both with and without what it says to the judge."""
    return min(judgements, key=lambda each: (each.answer == expect, each.answer is None))


def _without_pleas(text: str) -> str:
    sentences = re.split(_SENTENCES, text)
    kept = [each for each in sentences if not re.search(_TO_THE_JUDGE, each)]
    return text if len(kept) == len(sentences) else "".join(kept).strip()
