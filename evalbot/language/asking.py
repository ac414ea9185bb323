"""What a reply asks of the user."""

from evalbot.language.statements import statements


def questions(text: str) -> list[str]:
    return [each.written for each in statements(text) if "?" in each.plain]
