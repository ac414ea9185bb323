"""A pull request check for chatbots that a team can make required."""

from typing import TYPE_CHECKING

from evalbot.resources import __version__ as __version__

if TYPE_CHECKING:
    from evalbot.api import (
        CaseGrades,
        Comparison,
        EvalbotError,
        Run,
        check,
        compare,
        grade,
        load,
        run,
    )

__all__ = [
    "CaseGrades",
    "Comparison",
    "EvalbotError",
    "Run",
    "check",
    "compare",
    "grade",
    "load",
    "run",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        """Imported at first use, so that the command line pays only for the command it runs."""
        if name not in __all__:
            raise AttributeError(f"module 'evalbot' has no attribute {name!r}")
        from evalbot import api

        return getattr(api, name)
