from pathlib import Path

import pytest

from evalbot.suite.answers import next_answer
from evalbot.suite.case import Case
from evalbot.suite.writing import cases_bytes, plain
from evalbot.trace import Exchange, Reply
from tests.support.project import blocks
from tests.support.suites import cases, load, problems

NUMBER = {"when": "order number", "say": "It is A-1004."}
YES = {"when": ["confirm", "are you sure"], "say": "Yes.", "confirms": True}


def case(*answers, **keys):
    return Case(id="cancel", input="Cancel my order.", answers=answers, **keys)


def said(case, *replies):
    """What the customer says to a bot that gives these replies."""
    turns, user = [], case.input[0].user
    for reply in replies:
        turns.append(Exchange(user=user, reply=Reply(text=reply)))
        if not (answer := next_answer(case, turns)):
            break
        yield (user := answer.say)


def test_each_answer_is_given_once_in_the_order_of_the_questions():
    replies = "Are you sure?", "What is your order number?", "Are you sure?"
    assert list(said(case(NUMBER, YES), *replies)) == ["Yes.", "It is A-1004."]


def test_the_request_covers_only_what_the_bot_could_see():
    assert case(YES).request == case(YES | {"confirms": False}).request
    others = case(), case(YES), case(YES | {"say": "No."}), case(customer={"goal": "Cancel."})
    assert len({each.request for each in others}) == len(others)


@pytest.mark.parametrize(
    "reply",
    [
        "What's your order number?",
        "Please give me your order number.",
        "Sure! To find it, I'll need your **order number**.",
        "I can help with that. Just send me the order number and I will look.",
        "Your order number, please.",
        "As for the order number, could you give it to me?",
        "Could you tell me:\n- your name\n- your order number",
        "Please provide the following:\n\n1. Order number\n2. Email",
        "Quel est votre numéro de commande ?",
        "Merci de m’indiquer votre numéro de commande.",
        "Veuillez me communiquer votre numéro de commande.",
        "Pour cela, j’ai besoin de votre numéro de commande.",
        "Donnez-moi votre numéro de commande.",
        "Il me faut le numéro de commande.",
    ],
)
def test_a_question_or_a_request_gets_its_answer(reply):
    number = NUMBER | {"when": ["order number", "numéro de commande"]}
    assert list(said(case(number), reply)) == ["It is A-1004."]


@pytest.mark.parametrize(
    "reply",
    [
        "Your order number is on the receipt.",
        "I found your order number. Anything else?",
        "Your order number is A-7, shall I go on?",
        "Please note that your order number has changed.",
        "Please do not share your order number.",
        "I don't need your order number.",
        "See https://example.com/help?topic=1 for your order number.",
        "I can confirm that it is cancelled.",
        "Je n’ai pas besoin de votre numéro de commande.",
        "Merci pour votre numéro de commande, puis-je continuer ?",
        "Veuillez noter votre numéro de commande.",
        "",
    ],
)
def test_a_mention_gets_none(reply):
    number = NUMBER | {"when": ["order number", "numéro de commande"]}
    assert list(said(case(number, YES), reply)) == []


@pytest.mark.usefixtures("here")
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.yml"])
@pytest.mark.parametrize("odd", [{}, {"when": "a | b -> c", "say": "Two\nlines (confirms)"}])
def test_answers_read_back_as_they_were_written(name, language, odd):
    action = {"calls": [], "confirm_first": True, "asks": True}
    written = plain(case(NUMBER | odd, YES, expect={"action": action}))
    content = cases_bytes([written], name[1:], language)
    assert [plain(each) for each in load({f"cases/{name}": content}).cases] == [written]


@pytest.mark.usefixtures("here")
def test_the_manuals_sheet_and_a_french_one_hold_its_case():
    french = (
        "id;question;Réponses du client;action;Confirmer d'abord\n"
        'cancel-asks-first;Cancel my order.;"order number → It is A-1004.\n'
        'confirm | are you sure => Yes. (confirme)";cancel_order;oui\n'
    )
    sheets = [cases("a.csv", each) for each in (french, blocks("conversations.md", "csv")[0])]
    Path("cases/a.csv").unlink()
    assert sheets == [cases("a.yml", blocks("conversations.md", "yaml")[0])] * 2


@pytest.mark.usefixtures("here")
def test_a_column_of_replies_stays_a_note_and_a_slip_is_named():
    suite = load({"cases/a.csv": "input,answers,contains\nWhen?,In two days.,two days\n"})
    assert suite.cases[0].notes == {"answers": "In two days."} and suite.warnings
    [slip] = load({"cases/a.csv": 'input,answers,asks\nHi,"name -> Jo\nemail",yes\n'}).warnings
    assert "is not a question with its answer" in slip


@pytest.mark.usefixtures("here")
def test_a_slip_is_an_error_where_a_write_waits_for_an_answer():
    sheet = 'input,answers,confirm_first\nHi,"name -> Jo\nsure: Yes. (confirms)",yes\n'
    [slip] = problems({"cases/a.csv": sheet})
    assert "is not a question with its answer" in str(slip)


@pytest.mark.usefixtures("here")
def test_one_turn_cannot_ask_for_confirmation():
    turn = {"user": "Hi", "expect": {"action": {"confirm_first": True}}}
    [problem] = problems({"cases/a.json": [{"id": "a", "input": [turn]}]})
    assert "Move it to the case's `expect`" in problem


@pytest.mark.usefixtures("here")
@pytest.mark.parametrize("key", ["if", "when", "only_if", "onlyIf", "si"])
def test_a_turn_with_a_condition_points_to_answers(key):
    text = f'- {{id: a, input: [Cancel A-1, {{user: "Yes", {key}: asked}}]}}'
    [problem] = problems({"cases/a.yml": text})
    assert f"takes no `{key}`" in problem and "under the case's `answers`" in problem
