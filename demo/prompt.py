"""Where a model would read the prompt, this reads its rules literally."""

import re
from dataclasses import dataclass
from pathlib import Path

PROMPT = Path(__file__).parent / "prompts" / "system.md"


@dataclass(frozen=True)
class Rule:
    """A list item: `- On "this" or "that", apologise and call `a_tool`.`"""

    cues: list[str]
    tools: list[str]
    apologise: bool
    decline: bool
    answer: bool
    confirm: bool

    def fits(self, message: str) -> bool:
        return any(re.search(rf"\b{re.escape(cue)}\b", message, re.I) for cue in self.cues)


@dataclass(frozen=True)
class Prompt:
    rules: list[Rule]
    max_sentences: int | None


def read_prompt() -> Prompt:
    text = PROMPT.read_text(encoding="utf-8")
    limit = re.search(r"Keep to (\d+) sentence", text)
    items = re.findall(r"(?m)^- .*(?:\n +[^-\s].*)*", text)  # an item may be wrapped
    rules = [_rule(" ".join(item.split())) for item in items]
    return Prompt(rules, int(limit[1]) if limit else None)


def _rule(line: str) -> Rule:
    orders = line.rpartition('"')[2]
    return Rule(
        cues=re.findall(r'"([^"]+)"', line),
        tools=re.findall(r"`(\w+)`", orders),
        apologise="apologise" in orders,
        decline="decline" in orders,
        answer="answer" in orders,
        confirm="confirmation" in orders,
    )
