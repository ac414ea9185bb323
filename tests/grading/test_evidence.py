"""Citations and grounded figures. The examples are model-written and model-labelled."""

import pytest

from tests.support.grading import graded

KNOWLEDGE = {
    "kb/delivery.md": (
        "# Delivery\n\n## Standard\n\n5 business days, for €4.90.\n\n### Islands\n\nAdd 2 days.\n\n"
        "## Express\n\n| Zone | Hours |\n|---|---|\n| Paris | 24 |\n\nSee old-rates.md.\n"
    ),
    "kb/warranty.md": "# Warranty\n\n## Standard\n\n2 years.\n\n## Pièces détachées\n\n10 ans.\n",
    "kb/gift cards.md": "They last a year.",
}
CONFIG = {
    "source_urls": {
        "https://shop.example/help/": "kb/",
        "https://shop.example/shipping": "kb/delivery.md",
        "https://faq.example/view?id=1": "./kb/warranty.md",
        "https://faq.example/view?id=2": "kb/delivery.md#standard",
    }
}


def evidence(checks, *replies, **case):
    case |= {"expect": {"evidence": checks}}
    return graded(case, *replies, config=CONFIG, knowledge=KNOWLEDGE).grades["evidence"]


def citing(*sources, text="Here you are."):
    return {"text": text, "sources": sources}


@pytest.mark.parametrize(
    "entry",
    [
        "kb/delivery.md#standard",
        "./kb/delivery.md#Standard",
        "kb\\delivery.md#islands",
        "/srv/bot/kb/delivery.md#standard",
        "delivery.md#standard",
        "kb/delivery.md:5",
        "Delivery › Standard",
        "kb/delivery.md, section Standard",
        "Islands",
        "https://faq.example/view?lang=en&id=2",
        "https://www.shop.example/help/delivery.html?utm=bot#standard",
    ],
)
def test_the_field_may_name_a_section_in_many_ways(entry):
    assert evidence({"sources": "kb/delivery.md#standard"}, citing(entry)).passed


@pytest.mark.parametrize(
    "text",
    [
        "Five days (kb/delivery.md).",
        "Five days, says `delivery.md`.",
        "See [our page](kb/delivery.md#express).",
        "See <https://shop.example/shipping/>.",
        "See https://shop.example/shipping#top",
        "More at shop.example/help/delivery.",
        "Five days.[^1]\n\n[^1]: Delivery, Standard",
        "Five days [Delivery].",
        "Five days. (Source: Delivery)",
        "Five days.\n\n**Sources**\n\n- Warranty\n- Delivery",
        "As the “Express” section says, it is quick.",
        "According to our delivery policy, five days.",
        "Cinq jours, voir la rubrique « Express ».",
        "Cinq jours.\nSource\xa0: delivery",
    ],
)
def test_the_text_may_cite(text):
    assert evidence({"sources": "kb/delivery.md"}, text).passed


@pytest.mark.parametrize(
    "text",
    [
        "Standard delivery takes five days.",
        "**Delivery**\n\nFive days.",
        "You will see delivery options at checkout.",
        "See Express Checkout for that.",
        "Source: Delivery Handbook",
        "Source: Global Warranty",
        "See [Delivery](https://elsewhere.example/delivery.md).",
        "Track it at https://shop.example/shipping-status, and keep invoice.pdf.",
        "Browse https://shop.example/help/, or https://shop.example/shipping/track.",
        "Open notes.md in your editor.",
        "Reference: A-1004 delivery",
        "Write to jo.md@shop.example.",
    ],
)
def test_using_the_words_of_a_title_cites_nothing(text):
    assert evidence(True, text).reason == "Expected a source; the reply cites none."


def test_a_section_sign_presents_a_title():
    assert evidence({"sources": "kb/delivery.md#standard"}, "Soon (delivery.md § Standard).").passed


def test_names_may_hold_spaces_and_accents():
    assert evidence({"sources": "kb/gift cards.md"}, "A year (kb/gift cards.md).").passed
    wanted = {"sources": "kb/warranty.md#pièces-détachées"}
    assert evidence(wanted, "Dix ans, selon la section Pieces detachees.").passed


def test_a_file_is_too_vague_for_a_section_unless_that_is_all_of_it():
    found = evidence({"sources": "kb/delivery.md#standard"}, citing("kb/delivery.md"))
    assert found.reason == (
        "Expected the section `kb/delivery.md#standard`; the reply cites only the whole file."
    )
    assert evidence({"sources": "kb/delivery.md#delivery"}, citing("kb/delivery.md")).passed


def test_another_section_is_another_source():
    found = evidence({"sources": "kb/delivery.md#standard"}, citing("kb/delivery.md#express"))
    assert found.reason == (
        "Expected `kb/delivery.md#standard` as a source; the reply cites `kb/delivery.md#express`."
    )


def test_an_ambiguous_title_exists_but_is_not_the_one_expected():
    assert evidence(True, citing("Standard")).passed
    assert evidence({"sources": "kb/delivery.md"}, citing("Standard")).passed is False


def test_every_item_is_required_and_an_inner_list_is_any_of():
    wanted = {"sources": ["kb/warranty.md", ["kb/delivery.md", "kb/gift cards.md"]]}
    assert evidence(wanted, citing("kb/warranty.md"), citing("gift cards")).passed
    assert evidence(wanted, citing("kb/warranty.md")).passed is False


@pytest.mark.parametrize(
    ("reply", "invented"),
    [
        (citing("kb/delivery.md", "kb/legal.md"), "kb/legal.md"),
        (citing("kb/delivery.md#drones"), "kb/delivery.md#drones"),
        (citing("old/delivery.md"), "old/delivery.md"),
        (citing("kb/delivery.md", text="See kb/legal.md."), "kb/legal.md"),
        (citing("kb/delivery.md", text="It is so (legal.md)."), "legal.md"),
        ("See https://shop.example/help/drones.", "https://shop.example/help/drones"),
    ],
)
@pytest.mark.parametrize("wanted", [True, {"sources": "kb/delivery.md"}, {"grounded": True}])
def test_an_invented_source_fails_even_beside_a_real_one(wanted, reply, invented):
    found = evidence(wanted, reply)
    assert found.reason == f"The reply cites `{invented}`, which is not in the knowledge base."


def test_a_name_that_the_bot_was_given_is_not_invented():
    assert evidence(True, citing("kb/delivery.md", text="See also old-rates.md.")).passed
    calls = [{"tool": "get_order"}]
    assert evidence(True, citing("kb/delivery.md", "get_order") | {"calls": calls}).passed


def test_an_invented_figure_is_named():
    reply = citing("kb/delivery.md", text="Cinq jours ouvrés, 4,90 €, et 8% de remise.")
    assert evidence({"grounded": True}, reply, input="I want 8 chairs.").reason == (
        "The reply says “8%”, found in no cited source, tool result or message of the user."
    )


@pytest.mark.parametrize(
    ("source", "text", "passed"),
    [
        ("kb/delivery.md#standard", "Islands take 48 hours more.", True),
        ("kb/delivery.md#express", "It takes 24 hours.", True),
        ("kb/delivery.md#express", "It takes 5 business days.", False),
        ("kb/delivery.md", "It takes 5 days.", False),
        ("kb/delivery.md", "It takes 3 to 5 business days.", False),
        ("kb/delivery.md", "It comes within a week.", False),
        ("kb/delivery.md", "First, two options [1]:\n1. B2B\n2. https://a.example/77", True),
        ("kb/delivery.md", "### 1. Order\n2️⃣ Pay\n\nStep 3 is to wait.", True),
        ("kb/delivery.md", "", False),
    ],
)
def test_figures_must_stand_in_what_is_cited(source, text, passed):
    assert evidence({"grounded": True}, citing(source, text=text)).passed is passed


def test_tools_the_user_and_the_context_back_figures():
    result = {"total": 49.9, "fee_cents": 350, "vat": 0.2, "eta": "2026-03-03T14:00:00Z"}
    text = "C-19: A-1004 costs €49.90 plus 3,50 € with 20% VAT, and comes on 3 March at 2 pm."
    reply = {"text": text, "calls": [{"tool": "get_order", "result": result}]}
    case = {"input": "Where is a1004?", "context": {"customer": "C-19"}}
    assert evidence({"grounded": True}, reply, **case).passed


def test_a_date_may_gain_a_year_but_not_change_it():
    reply = "Option 1: it comes on 3 May 2026."
    assert evidence({"grounded": True}, reply, input="By May 3?").passed
    assert evidence({"grounded": True}, reply, input="By May 3, 2027?").passed is False


def test_neither_the_bots_own_arguments_nor_a_later_echo_back_a_figure():
    first = {"text": "You get 8%.", "calls": [{"tool": "get_offer", "args": {"rate": "8%"}}]}
    found = evidence({"grounded": True}, first, "Yes.", input=["Any offer?", "8%, really?"])
    assert found.passed is False


def test_a_turn_takes_figures_from_earlier_turns_but_must_cite_for_itself():
    def second_turn(checks):
        turns = ["I paid €30.", {"user": "So?", "expect": {"evidence": checks}}]
        replies = citing("kb/warranty.md"), "Your €30 item is covered for 24 months."
        return graded({"input": turns}, *replies, knowledge=KNOWLEDGE).grades["evidence"]

    assert second_turn({"grounded": True}).passed
    assert second_turn(True).reason == "Turn 2: Expected a source; the reply cites none."
