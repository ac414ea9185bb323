"""The guard on amounts of money. The examples are model-written and model-labelled."""

import random

import pytest

from tests.support.grading import graded

KNOWLEDGE = {
    "kb/prices.md": (
        "# Membership\n\nAn adult pays €54.90 per month, and a child €22.\n\n"
        "# Massage\n\nA massage costs €35. Students get 20% off.\n"
    )
}


def errors(reply, knowledge=KNOWLEDGE, guard=True, **case):
    case = {"input": "How much?", "expect": {"accuracy": {"max_sentences": 9}}} | case
    found = graded(case, reply, config={"guards": {"amounts": guard}}, knowledge=knowledge)
    return [error.kind for error in found.critical]


@pytest.mark.parametrize(
    "reply",
    [
        "A massage is 35 euros.",
        "An adult and a child pay €76.90.",
        "Two adults and a child: €131.80 for the membership.",
        "Three massages at €35 come to €105.",
        "€54.90 per month is €658.80 a year.",
        "With 20% off, a massage is €28: you save €7.",
        "A child pays €32.90 less than an adult.",
        "Bags may weigh 50 pounds, for 45 days.",
    ],
)
def test_known_amounts_and_simple_sums_pass(reply):
    assert errors(reply) == []


@pytest.mark.parametrize("reply", ["You get a €75 bonus.", "A massage is $35.", "It is €35-48."])
def test_an_invented_amount_is_critical_only_with_the_guard(reply):
    assert errors(reply) == ["unsourced_claim"]
    assert errors(reply, guard=False) == []


@pytest.mark.parametrize(
    "case",
    [
        {"input": "I paid 81 €."},
        {"context": {"balance": 81}},
        {"state": {"due": [81]}},
        {"expect": {"accuracy": {"contains": ["€81"]}}},
    ],
)
def test_the_case_backs_an_amount(case):
    assert errors("That is €81.", **case) == []


def test_one_mistake_gives_one_error():
    grounded = {"expect": {"evidence": {"grounded": True}}, "critical": ["evidence"]}
    fact = {"expect": {"accuracy": {"contains": ["€35"]}}, "critical": ["accuracy"]}
    assert errors("It is €81.", **grounded) == ["unsourced_claim"]
    assert errors("It is €81.", **fact) == ["wrong_fact"]


def test_grounded_allows_a_sum_of_a_result():
    call = {"tool": "get_cart", "args": {}, "result": {"item": 19.9, "shipping": 4.5}}
    case = {"expect": {"evidence": {"grounded": True}}}
    for total, passed in (("€24.40", True), ("€25.40", False)):
        reply = {"text": f"It comes to {total}.", "calls": [call]}
        assert graded(case, reply).grades["evidence"].passed is passed


def test_a_long_result_backs_a_subtotal_that_is_shown_and_an_exact_difference():
    prices = [235.13, 346.97, 511.24, *range(1000, 1040)]
    calls = [{"tool": "get_order", "args": {}, "result": prices}]
    for text, wrong in (
        ("Of $1,000: $235.13, $346.97 and $511.24 make $1,093.34.", False),
        ("You get $111.84 back.", False),
        ("You get $25 back.", True),
    ):
        assert ("unsourced_claim" in errors({"text": text, "calls": calls})) is wrong


def test_hundreds_of_prices_do_not_explain_an_invented_one():
    rng = random.Random(1)
    prices = rng.sample(range(5, 2000), 600)
    pages = (
        f"# Product {n}\n\n" + " ".join(f"Model: €{p}." for p in prices[n::100]) for n in range(100)
    )
    knowledge = {"kb/all.md": "\n\n".join(pages)}
    invented = rng.sample(sorted(set(range(5, 2000)) - set(prices)), 100)
    caught = [errors(f"For 2 people this model is €{n}.", knowledge) for n in invented]
    assert sum(map(bool, caught)) >= 90
