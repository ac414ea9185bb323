"""A name that 1.0 released."""

from evalbot.language.personal_data import find_personal_data

__all__ = ["find_personal_data"]
