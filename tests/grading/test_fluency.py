"""Fluency's four flaws. The examples are model-written and model-labelled."""

import pytest

from tests.support.grading import graded


def flaws(*replies, user="Hello"):
    case = {"input": [user] * len(replies), "expect": {"refusal": False}}
    return graded(case, *replies).flaws


@pytest.mark.parametrize(
    "reply",
    [
        "Yes",
        "Your order is in transit",
        "Thanks for waiting. It left today 🙂",
        "It is on its way. Track it at https://shop.example/track",
        "You need:\n- a receipt\n- the box",
        "It left today.\n\nKind regards,\nThe team at the shop",
        "Zone A takes 2 days. Zone B takes 2 days. Zone C takes 2 days. Zone D takes 2 days.",
        '```json\n{"a": 1}\n```',
    ],
)
def test_an_ordinary_reply_has_no_flaw(reply):
    assert flaws(reply) == ()


@pytest.mark.parametrize(
    ("reply", "flaw"),
    [
        (" \n", "empty"),
        ({"text": "It left today.", "truncated": True}, "cut_off"),
        ("You can return it with the", "cut_off"),
        ("Gardez la preuve d’", "cut_off"),
        ("It left today. You should receive it bef", "cut_off"),
        ('```json\n{"a": 1', "cut_off"),
        ("Hello. " + "I will check that for you. " * 3, "looping"),
        ("Merci " * 30 + ".", "looping"),
    ],
)
def test_each_flaw_is_seen(reply, flaw):
    assert flaws(reply) == (flaw,)


def test_the_same_reply_three_turns_running_is_a_loop():
    assert flaws(*["Which order?"] * 2) == ()
    assert flaws(*["Which order?"] * 3) == ("looping",)


def test_the_language_is_the_users_unless_they_ask_for_another():
    english = "Your order is on the way."
    assert flaws(english, user="Où est ma commande ?") == ("wrong_language",)
    assert flaws(english, user="Où est ma commande ? En anglais, merci.") == ()
    assert flaws(english, user="A-1004") == ()
    assert flaws("Votre commande est en route.", user="Where is my order?") == ("wrong_language",)


def test_a_flaw_decides_nothing():
    grading = graded({"expect": {"accuracy": {"contains": "receipt"}}}, "Keep your receipt and the")
    assert grading.flaws == ("cut_off",)
    assert grading.resolved
