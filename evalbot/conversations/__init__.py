"""One reader of conversations: each format becomes common steps, and steps become replies."""

from evalbot.conversations.reasoning import split_reasoning

__all__ = ["split_reasoning"]
