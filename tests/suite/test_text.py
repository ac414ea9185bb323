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


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Czy mogę zwrócić płaszcz?", "cp1250"), ("доставка занимает пять дней", "cp1251")],
)
def test_other_alphabets_are_detected(text, encoding):
    assert decode(f"id,input\na,{text}".encode(encoding), "f") == f"id,input\na,{text}"


@pytest.mark.parametrize(
    "text",
    ["", "a+AOk-b", "~{ab~}", "BM", '<meta charset="windows-1252">é', "a" * 300_000 + "é"],
    ids=lambda each: each[:20],
)
@pytest.mark.parametrize("encoding", [None, "cp1250"])
def test_utf_8_is_never_taken_for_something_else(text, encoding):
    assert decode(text.encode(), "f", encoding) == text


def test_the_end_mark_of_ms_dos_is_dropped():
    assert decode(b"a,b\r\n\x1a", "f") == "a,b\n"


def test_a_named_encoding_settles_a_doubt_or_shows_the_line_that_it_cannot_read():
    assert decode(b"\xa4", "f", "iso-8859-15") == "€"
    with pytest.raises(BadInput, match="f:2: This is not valid UTF-8"):
        decode("id\nété".encode("cp1252"), "f", "utf-8")
    with pytest.raises(NotText):
        decode(b"\x89PNG\r\n\x1a\n", "f", "cp1252")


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
