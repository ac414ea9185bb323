from evalbot.suite.answers import next_answer
from evalbot.suite.case import Case
from evalbot.trace import Exchange, Reply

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
