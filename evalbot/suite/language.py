"""The language of a configuration, known before the rest of it is, since its mistakes need it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from evalbot.errors import BadInput, EvalbotError
from evalbot.formats.documents import read_document
from evalbot.formats.text import read_text
from evalbot.messages import Language
from evalbot.variables import expand

_FRENCH_LINE = re.compile(r"""(?m)^["']?language["']?\s*:\s*["']?fr\b""")


def language_in(config: Path, environ: Mapping[str, str]) -> Language:
    """English, unless the file can be seen to ask for French."""
    with suppress(EvalbotError):
        data = read_document(config).data
        asked = expand(data.get("language"), environ) if isinstance(data, dict) else None
        return "fr" if asked == "fr" else "en"
    with suppress(BadInput):
        return "fr" if _FRENCH_LINE.search(read_text(config)) else "en"
    return "en"
