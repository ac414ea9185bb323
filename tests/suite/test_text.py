"""Text files, however they were saved."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.errors import BadInput
from evalbot.formats import limits
from evalbot.formats.text import NotText, decode, read_text

FRENCH = "À bientôt, « été »\xa0: ça coûte très peu.\nReçu\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "cp1252",
        "mac_roman",
        "cp850",
    ],
)
def test_every_usual_encoding_gives_the_same_text(encoding, ending):
    assert decode(FRENCH.replace("\n", ending).encode(encoding), "f") == FRENCH


def test_a_file_that_is_partly_utf_8_is_read_line_by_line():
    assert (
        decode("de\u0301lai\n".encode() + "cœur à 5 €".encode("cp1252"), "f") == "délai\ncœur à 5 €"
    )


def test_an_encoding_that_cannot_be_told_is_refused():
    with pytest.raises(BadInput, match=r"f:2: The encoding .* UTF-8"):
        decode("id\nдоставка занимает пять дней".encode("cp1251"), "f")
    with pytest.raises(NotText):
        decode(b"\x89PNG\r\n", "f")


@given(st.binary())
def test_any_bytes_give_storable_text_or_a_problem(data):
    with suppress(BadInput):
        assert b"\r" not in decode(data, "f").encode()


def test_a_huge_or_missing_file_is_a_problem(here):
    with (here / "huge.yml").open("wb") as file:
        file.truncate(limits.FILE_MB * 2**20 + 1)
    with pytest.raises(BadInput, match=r"huge\.yml: .* limit of 50 MB"):
        read_text(here / "huge.yml")
    with pytest.raises(BadInput, match=r"gone\.yml: No such file"):
        read_text(here / "gone.yml")
