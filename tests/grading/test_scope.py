"""What a figure is said of. The examples are model-written and model-labelled."""

import pytest

from evalbot.language.facts import instead_of, states

ROOMS = "| Room | Weekday (€) | Weekend (€) |\n|-|-|-|\n| Single | 80 | 95 |\n| Suite | 200 | 240 |"


@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        ("€80", ROOMS, ROOMS.replace("€", "$")),
        ("Suite €200", ROOMS, ROOMS.replace("Suite", "Loft")),
        ("3-5 days", "Zone | Days\n-|-\nA | 3-5", "Zone | Per day\n-|-\nA | 3-5"),
        (
            "9 € par mois",
            "| A | Par mois |\n|-|-|\n| B | 9 € |",
            "| A | Par an |\n|-|-|\n| B | 9 € |",
        ),
        ("€9 per month", "The monthly fee is €9.", "It is €9 a year, or €1 a month."),
        ("jusqu'à 400 €", "C'est 400 € au plus.", "C'est au moins 400 €."),
        ("at least 2 days", "Allow a minimum of 48 hours.", "Allow up to 2 days."),
        ("5 jours ouvrés", "5 business days", "5 jours ouvrables"),
        ("30 jours", "sous 30 (trente) jours", "sous 30 (trente) mois"),
        ("1 500 000 €", "1,5 M €", "1,5 €"),
        ("2 000 000 €", "2 millions d’euros", "2 milliards d’euros"),
        ("n'est pas remboursé", "Ils ne sont jamais remboursés.", "Il est remboursé."),
        ("implants", "Nous couvrons les implants.", "Nous ne prenons pas en charge les implants."),
        ("€9", "It was €7, and is now €9.", "It used to be €9, but is now €11."),
        ("€500", "It is free over €500.", "The cap is well over €500."),
        ("devis", "Le devis n'est pas facultatif.", "Le devis est facultatif."),
        ("approved", "It was approved.", "Once it is approved, we will write."),
        ("दिन", "यह दिन है", "यह दान है"),
        ("ไม่", "ไม่ได้", "ไม้"),
        ("パン", "パンです", "バンです"),
        ("환불", "환불은 3일", "환부는"),
        ("bán", "Cửa hàng bán sách", "Cửa hàng có bàn"),
    ],
)
def test_a_fact_is_told_from_its_neighbour(fact, right, wrong):
    assert states(right, fact)
    assert not states(wrong, fact)


@pytest.mark.parametrize(
    ("reply", "fact", "right", "wrong"),
    [
        (ROOMS, "€200", "How much is a suite?", "How much is a single?"),
        (ROOMS, "€95", "A single at the weekend?", "A single on a weekday?"),
        ("- Car: €30\n- Van: €50", "€50", "How much is a van?", "How much is a car?"),
        ("It is €9 per year.", "€9", "What is the fee?", "What is the monthly fee?"),
        (
            "The basic repair takes 8 days. Otherwise, Priority takes 2 days.",
            "2 days",
            "How long is Priority?",
            "How long is a basic repair?",
        ),
    ],
)
def test_a_figure_answers_only_its_own_question(reply, fact, right, wrong):
    assert states(reply, fact, right)
    assert not states(reply, fact, wrong)


def test_a_reason_shows_what_the_figure_was_said_of():
    assert instead_of(ROOMS, "€200") == "Suite | 200"
    assert instead_of("It used to be €9, but is now €11.", "€9") == "It used to be €9"


def test_an_expected_figure_is_no_rival():
    assert states(ROOMS, "€200", "How much is a single?", ["€80", "€200"])
