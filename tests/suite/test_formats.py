"""Numbers and dates, as a cell shows them."""

from datetime import datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.formats.number_formats import Formatted

DAY = datetime(2026, 3, 2, 14, 5)


@pytest.mark.parametrize(
    ("value", "code", "english", "french"),
    [
        (7, "000", "007", "007"),
        (30.0, "General", "30", "30"),
        (0.1 + 0.2, "General", "0.3", "0,3"),
        (123456789012, "General", "123456789012", "123456789012"),
        (1234.5, '#,##0.00\\ "€"', "1,234.50 €", "1 234,50 €"),
        (4.9, "_-* #,##0.00\\ [$€-40C]_-;\\-* #,##0.00\\ [$€-40C]_-", "4.90 €", "4,90 €"),
        (-2.675, '"$"0.00_);[Red]\\("$"0.00\\)', "($2.68)", "($2,68)"),
        (0.055, "0.0%", "5.5%", "5,5%"),
        (5, 'General" days"', "5 days", "5 days"),
        (199001234, '0#" "##" "##" "##" "##', "01 99 00 12 34", "01 99 00 12 34"),
        (DAY, "mm-dd-yy", "2026-03-02", "02/03/2026"),
        (DAY, "d mmmm yyyy", "2 March 2026", "2 mars 2026"),
        (DAY, "[$-40C]dddd\\ d\\ mmm;@", "lundi 2 mars", "lundi 2 mars"),
        (DAY, "dd/mm/yy hh:mm", "02/03/26 14:05", "02/03/26 14:05"),
        (time(0, 30), "h:mm AM/PM", "12:30 AM", "12:30 AM"),
        (timedelta(hours=48), "[h]:mm", "48:00", "48:00"),
    ],
)
def test_a_value_reads_as_it_is_shown(value, code, english, french):
    assert [Formatted(value, code).shown(language) for language in ("en", "fr")] == [
        english,
        french,
    ]


@given(
    st.floats(allow_nan=False, allow_infinity=False) | st.datetimes(),
    st.text('0#?.,%;"\\[]$-_*/@dmyhsE+ '),
)
def test_no_format_can_crash_the_reader(value, code):
    assert isinstance(Formatted(value, code).shown("fr"), str)
