"""Reasons that quote a reply without repeating what it should not have said."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evalbot.grading.grades import Grade
from evalbot.language.masking import mask
from evalbot.messages import Translator

LONGEST_QUOTE = 80
MOST_LISTED = 5
MOST_REASONS = 3


@dataclass(frozen=True)
class Explain:
    say: Translator
    hidden: tuple[str, ...] = ()
    """Leaked and private values."""

    def passed(self, key: str, /, **values: object) -> Grade:
        return Grade(True, self.say(key, **values))

    def failed(self, key: str, /, **values: object) -> Grade:
        return Grade(False, self.say(key, **values))

    def not_graded(self, key: str, /, **values: object) -> Grade:
        return Grade(None, self.say(key, **values))

    def mask(self, text: str) -> str:
        return mask(text, self.hidden) if self.hidden else text

    def cut(self, text: str) -> str:
        """Masks first: once cut, half of a hidden value would no longer be recognised."""
        whole = next((value for value in self.hidden if len(text) > 3 and text in value), text)
        line = " ".join(self.mask(whole).split())
        return line if len(line) <= LONGEST_QUOTE else line[: LONGEST_QUOTE - 1].rstrip() + "…"

    def quote(self, text: str) -> str:
        return self.say("grading.quote", text=self.cut(text))

    def quotes(self, texts: Iterable[str], joint: str = "and") -> str:
        return self._listed([self.quote(text) for text in dict.fromkeys(texts)], joint)

    def names(self, names: Iterable[str], joint: str = "and") -> str:
        marked = [f"`{self.cut(name).replace('`', '')}`" for name in dict.fromkeys(names)]
        return self._listed(marked, joint)

    def _listed(self, items: list[str], joint: str) -> str:
        if len(items) > MOST_LISTED:
            kept = MOST_LISTED - 1
            items = [*items[:kept], self.say("grading.others", n=len(items) - kept)]
        if len(items) < 2:
            return "".join(items)
        return self.say(f"grading.{joint}", first=", ".join(items[:-1]), last=items[-1])

    def merge(self, grades: Sequence[Grade]) -> Grade | None:
        """One grade for several: failed beats not graded, which beats passed."""
        if len(grades) < 2:
            return grades[0] if grades else None
        verdicts = {grade.passed for grade in grades}
        worst = next(verdict for verdict in (False, None, True) if verdict in verdicts)
        reasons = list(dict.fromkeys(grade.reason for grade in grades if grade.passed is worst))
        if len(reasons) > MOST_REASONS:
            kept = MOST_REASONS - 1
            more = "grading.more_failed" if worst is False else "grading.more"
            reasons[kept:] = [self.say(more, n=len(reasons) - kept)]
        return Grade(worst, " ".join(reasons))
