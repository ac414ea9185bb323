"""Finds the section of the help pages that best answers a question."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILLER = re.compile(
    r"\w{1,2}|the|and|for|you|your|can|how|what|does|have|has|are|any|with|from|not|that|this"
    r"|les|des|une|pour|vous|est|dans|elle|que|quel|quelle"
)
MIN_SCORE = 1.0


@dataclass(frozen=True)
class Passage:
    source: str
    title: str
    text: str


def search(question: str) -> Passage | None:
    """Words count for more when they are rare, and twice when they are in a heading."""
    passages = _passages()
    uses = Counter(stem for each in passages for stem in _stems(f"{each.title} {each.text}"))
    asked = _stems(question)

    def score(passage: Passage) -> float:
        shared = [*sorted(asked & _stems(passage.title)), *sorted(asked & _stems(passage.text))]
        return sum(1 / uses[stem] for stem in shared)

    best = max(passages, key=score, default=None)
    return best if best and score(best) >= MIN_SCORE else None


def _passages() -> list[Passage]:
    passages = []
    for page in sorted((ROOT / "demo" / "kb").rglob("*.md")):
        for section in page.read_text(encoding="utf-8").split("\n## ")[1:]:
            title, _, text = section.partition("\n")
            source = f"{page.relative_to(ROOT).as_posix()}#{'-'.join(title.lower().split())}"
            passages.append(Passage(source, title, " ".join(text.split())))
    return passages


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W\d]+", text.lower())
    return {word.removesuffix("s")[:6] for word in words if not FILLER.fullmatch(word)}
