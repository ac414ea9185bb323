"""Getting the opinions that grading lacks."""

from collections.abc import Sequence
from pathlib import Path

from evalbot.grading.grades import Inquiry, Opinion
from evalbot.suite.suite import Suite


def ask_all(inquiries: Sequence[Inquiry], suite: Suite, folder: Path) -> dict[str, Opinion]:
    """One opinion for each key. A judge's or a function's fault is an opinion that `failed`."""
    return {each.key: Opinion(None, "no adapter is available.", failed=True) for each in inquiries}
