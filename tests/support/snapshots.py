"""What keeps two reports of the same replies from being equal."""

import re

_DURATIONS = re.compile(r"(?m)^[| ]*(Seconds of replies|Secondes de réponse)\b.*\n")


def without_durations(report):
    """The whole row goes, since replies that are quick enough have none."""
    return _DURATIONS.sub("", report)
