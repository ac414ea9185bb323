"""A name that 1.0 released."""

from evalbot.grading.context import GradingContext as Rules

__all__ = ["Rules"]
