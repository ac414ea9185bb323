"""Fluency: a health signal that decides nothing."""

from evalbot.grading.grades import Flaw
from evalbot.trace import Trace


def find_flaws(trace: Trace) -> tuple[Flaw, ...]:
    return () if trace.text.strip() else ("empty",)
