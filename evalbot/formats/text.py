"""Text files, in whatever encoding and line endings they were saved."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits

# UTF-32 comes first, as its mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = (b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_LEGACY = ("cp1252", "mac_roman", "cp850")  # Excel's CSV for Windows, Macintosh and MS-DOS
_SAVE = "Save it as UTF-8 text."


class NotText(BadInput):
    """A picture, an archive, a PDF."""


def read_text(path: Path) -> str:
    return decode(read_bytes(path), display_path(path))


def read_bytes(path: Path) -> bytes:
    most = limits.FILE_MB * 2**20
    try:
        with path.open("rb") as file:
            data = b"" if (size := os.fstat(file.fileno()).st_size) > most else file.read(most + 1)
    except FileNotFoundError:
        raise BadInput(Problem("No such file.", "Check its path.", display_path(path))) from None
    except OSError as error:
        raise BadInput(
            Problem(f"Cannot be read: {error.strerror}.", file=display_path(path))
        ) from None
    if max(size, len(data)) > most:
        cause = f"The file is larger than the limit of {limits.FILE_MB} MB."
        raise BadInput(Problem(cause, "Split it.", display_path(path)))
    return data


def display_path(path: Path) -> str:
    """A path as a person would type it from the current folder."""
    try:
        relative = Path(os.path.relpath(path)).as_posix()
    except ValueError:  # on another drive
        return str(path)
    return str(path) if path.is_absolute() and relative.startswith("../..") else relative


def decode(data: bytes, name: str) -> str:
    """Composed accents and Unix line endings, so that the same text always compares equal."""
    text = _characters(data, name)
    if "\0" in text:
        raise NotText(Problem("This is not a text file.", _SAVE, name))
    # Joining files leaves a byte-order mark in the middle; MS-DOS ends a file with Ctrl-Z.
    return tidy(text.replace("\ufeff", "").removesuffix("\x1a"))


def tidy(text: str) -> str:
    if "\r" in text:
        text = re.sub(r"\r\r\n|\r\n?", "\n", text)
    return unicodedata.normalize("NFC", text)


def _characters(data: bytes, name: str) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise NotText(Problem(f"This is not valid {wide.upper()}.", _SAVE, name)) from None
    if b"\0" in data or data.startswith(_BINARY):
        raise NotText(Problem("This is not a text file.", _SAVE, name))
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _legacy(data, name)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, Latin text in UTF-16 shows a zero in every other byte.
    even, odd = data[0:400:2], data[1:400:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > 0.7 * len(zeros) and 0 not in letters:
            return encoding
    return None


def _legacy(data: bytes, name: str) -> str:
    """Line by line, as a file that two editors have touched may be partly UTF-8."""
    lines = data.splitlines(keepends=True)
    old = {line for line in lines if "\ufffd" in line.decode(errors="replace")}
    sample = b"".join(line for line in lines if line in old)[:100_000]
    encoding = max(_LEGACY, key=lambda each: _plausibility(sample.decode(each, "replace")))
    texts = [line.decode(encoding if line in old else "utf-8", "replace") for line in lines]
    for number, (line, text) in enumerate(zip(lines, texts, strict=True), 1):
        # Western words never hold five accented letters in a row; Cyrillic or Greek ones would.
        if line in old and re.search(r"\ufffd|[^\W\x00-\x7f]{5}", text):
            cause = "The encoding of this line is neither Unicode nor Western European."
            raise BadInput(Problem(cause, _SAVE, name, number))
    return "".join(texts)


def _plausibility(text: str) -> int:
    usual = re.findall(r"[àâäçéèêëîïôöùûüñáíóúãõßœ€£«»°\xa0]|\b[ÀÉÇ]|(?<=\w)’(?=\w)|[“”–—]", text)
    return len(usual) - 5 * text.count("\ufffd")
