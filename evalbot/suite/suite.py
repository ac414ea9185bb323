"""Everything that a team wrote, as one value that needs no repository."""

from pydantic import Field

from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.judge import Calibration
from evalbot.values import Value


class Suite(Value):
    """Paths are relative to the configuration, with forward slashes."""

    config: Config
    cases: tuple[Case, ...]
    drafts: tuple[Case, ...] = ()
    knowledge: dict[str, str] = Field(default_factory=dict)
    """The text of each knowledge file."""
    prompts: dict[str, str] = Field(default_factory=dict)
    """The text of each prompt file, to show the edit that was under test."""
    functions: dict[str, str] = Field(default_factory=dict)
    """For each criterion written in Python, a digest of its module."""
    calibration: Calibration | None = None
    template: str | None = None
    """The text of the team's own template for the comment."""
    files: tuple[str, ...] = ()
    """The files that hold annotations: they are watched, but are no part of the bot."""
    warnings: tuple[str, ...] = ()
