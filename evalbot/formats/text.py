"""Text files, in whatever encoding and line endings they were saved."""

import os
import re
import unicodedata
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.messages import os_reason, say

_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
# What Excel and Notepad save. Left to choose among all, chardet takes some ASCII for UTF-7 or HZ.
_LEGACY = (
    "cp1252 mac-roman cp850 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp932 cp949 gb18030"
)


class NotText(BadInput):
    """A picture, an archive, a PDF."""

    def __init__(self, cause: str, file: str, line: int | None = None) -> None:
        super().__init__(Problem(cause, say("files.save_as_utf8"), file, line))


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_bytes(path), display_path(path), encoding)


def read_bytes(path: Path) -> bytes:
    most = limits.FILE_MB * 2**20
    try:
        with path.open("rb") as file:
            data = b"" if (size := os.fstat(file.fileno()).st_size) > most else file.read(most + 1)
    except FileNotFoundError:
        raise BadInput(
            Problem(say("files.missing"), say("files.missing_fix"), display_path(path))
        ) from None
    except OSError as error:
        cause = say("files.unreadable", reason=os_reason(error))
        raise BadInput(Problem(cause, file=display_path(path))) from None
    if max(size, len(data)) > most:
        cause = say("files.too_large", most=limits.FILE_MB)
        raise BadInput(Problem(cause, say("files.split"), display_path(path)))
    return data


def display_path(path: Path) -> str:
    """A path as a person would type it from the current folder."""
    relative = Path(os.path.relpath(path)).as_posix()
    return str(path) if path.is_absolute() and relative.startswith("../..") else relative


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Composed accents and Unix line endings, so that the same text always compares equal.

    `encoding` is that of whatever is not Unicode: evalbot's own files beside it are UTF-8.
    """
    found = encoding_of(data, name, encoding)
    try:
        text = data.decode(found)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(found, "replace").count("\n") + 1
        raise NotText(say("files.badly_encoded", encoding=found.upper()), name, line) from None
    if "\0" in text:
        raise NotText(say("files.not_text"), name)
    # Joining files leaves a byte-order mark in the middle.
    return tidy(text.replace("\ufeff", "").removesuffix("\x1a"))


def encoding_of(data: bytes, name: str, encoding: str | None = None) -> str:
    import chardet

    # MS-DOS ends a file with Ctrl-Z, which would make a short one look binary.
    found = chardet.detect(
        data.removesuffix(b"\x1a"),
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE.split(), *([encoding] if encoding else _LEGACY.split())],
        no_match_encoding=encoding,
        compat_names=False,
    )["encoding"]
    if found is None:
        raise NotText(say("files.not_text"), name)
    return "utf-8" if found == "ascii" else found


def tidy(text: str) -> str:
    if "\r" in text:
        text = re.sub(r"\r\r\n|\r\n?", "\n", text)
    return unicodedata.normalize("NFC", text)


def known_encoding(name: str) -> str:
    from chardet.registry import lookup_encoding

    if lookup_encoding(name) is None:
        raise ValueError(say("settings.unknown_encoding", name=name))
    return name
