"""A name that 1.0 released."""

from evalbot.language.facts import figures

__all__ = ["figures"]
