import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.authoring.anonymise import Anonymiser
from evalbot.errors import BadInput
from evalbot.language.personal_data import find_personal_data
from evalbot.suite.load import load_suite
from tests.support.authoring import contents, invoke
from tests.support.project import WORKED_EXAMPLE, Project

CASE = "- {id: c1, input: Hi, expect: {refusal: true}}"
ASKED = {"role": "user", "content": "Where is my refund?"}
ANSWERED = {"role": "assistant", "content": "On its way."}
CHAT = [{"role": "system", "content": "Be brief."}, ASKED, ANSWERED]


def team(folder, cases="cases/", files=None):
    config = {"cases": cases, "public": "01 99 00 12 34", "target": {"type": "command", "run": "x"}}
    return Project(folder, {"evalbot.yml": config, **(files or {"cases/a.yml": CASE})})


def add(project, log, *options):
    project.write({"chat.json": log})
    invoke(project.folder, "add", "chat.json", *options)
    return load_suite(project.folder / "evalbot.yml").drafts


@pytest.mark.parametrize(
    "log",
    [
        CHAT,
        {"messages": CHAT},
        [{"messages": CHAT}],
        "\r\n".join(map(json.dumps, CHAT)),
        json.dumps(CHAT).encode("utf-16"),
        {"request": {"messages": [ASKED]}, "response": {"choices": [{"message": ANSWERED}]}},
        [{"type": "human", "content": ASKED["content"]}, {"type": "ai", "content": "On its way."}],
        [{"role": " User ", "content": [{"type": "text", "text": ASKED["content"]}, {}]}, ANSWERED],
    ],
)
def test_logs_as_they_are_kept(tmp_path, log):
    [draft] = add(team(tmp_path), log)
    assert (draft.id, draft.input[0].user) == ("where-is-my-refund", "Where is my refund?")
    assert [example.reply["text"] for example in draft.examples] == ["On its way."]


def test_turns(tmp_path):
    hello = {"role": "user", "content": "Hello"}
    [draft] = add(team(tmp_path), [ANSWERED, hello, ASKED, ANSWERED, hello])
    assert [turn.user for turn in draft.input] == ["Hello\nWhere is my refund?", "Hello"]


def test_personal_data_is_replaced_alike_everywhere(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", "abcd1234efgh5678")
    record = {
        "item": {"name": "Copper pan"},
        "buyer": {"name": "Jane Doe", "phone": "+33639987766", "address": "9 Sample Road, Nowhere"},
        "jane@example.org": {"card": 4242424242424242, "dob": "3 May 1990"},
    }
    call = {"id": "1", "function": {"name": "find", "arguments": '{"email": "JANE@example.org"}'}}
    log = [
        {"role": "user", "content": "jane@example.org, 06 39 98 77 66, for Tim, order A-1004"},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": json.dumps(record)},
        {"role": "assistant", "content": "Jane: 9 Sample Road. 01 99 00 12 34. abcd1234efgh5678"},
    ]
    [draft] = add(team(tmp_path), log, "--hide", "Tim")

    assert draft.input[0].user == "person1@example.com, +33 6 39 98 00 01, for Sam, order A-1004"
    reply = draft.examples[0].reply
    assert reply["text"] == "Alex: 1 Example Street. 01 99 00 12 34. [secret]"
    assert reply["calls"][0]["args"] == {"email": "person1@example.com"}
    assert reply["calls"][0]["result"] == {
        "item": {"name": "Copper pan"},
        "buyer": {
            "name": "Alex Example",
            "phone": "+33 6 39 98 00 01",
            "address": "1 Example Street",
        },
        "person1@example.com": {"card": "4000000000000010", "dob": "1971-01-01"},
    }
    assert "jane" not in (draft.id + draft.file).lower()


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Hello Priya, it left today.", "Hello Alex, it left today."),
        ("I'm Priya Raman. Ask Priya.", "I'm Alex Example. Ask Alex."),
        ("Où en est-on ? Cordialement,\nJean Dupont", "Où en est-on ? Cordialement,\nAlex Example"),
        ("Bonjour Madame Roux, oui.", "Bonjour Madame Alex, oui."),
        ("Ici Anne Roux, née le 14/07/1981.", "Ici Alex Example, née le 1971-01-01."),
        ("My son Theo was born on May 3, 2019", "My son Alex was born on 1971-01-01"),
        ("Hi There, I'm French. Hello Velonord!", "Hi There, I'm French. Hello Velonord!"),
        ("Bonjour Quel est le prix ?", "Bonjour Quel est le prix ?"),
    ],
)
def test_greetings_and_signatures_give_names_away(said, kept):
    anonymiser = Anonymiser(["Velonord rents bikes."])
    anonymiser.learn(said, names=[], others=[])
    assert anonymiser.clean(said) == kept


def test_a_records_address_lines_and_secrets_are_replaced(tmp_path):
    address = {"line1": "Flat 2 Elm House", "postcode": "LS6 1AB"}
    context = {"address": address, "ip": "192.0.2.7", "session_token": "abcd1234", "plan": "gold"}
    [draft] = add(team(tmp_path), {"messages": CHAT, "context": context})
    assert draft.context == {
        "address": {"line1": "1 Example Street", "postcode": "Private value 1"},
        "ip": "Private value 2",
        "session_token": "[secret]",
        "plan": "gold",
    }


VALUES = {
    "jo@example.org": "email",
    "sam@example.org": "email",
    "06 39 98 77 66": "phone",
    "+44 7700 900123": "phone",
    "4242 4242 4242 4242": "card",
    "GB82 WEST 1234 5698 7654 32": "iban",
    "2 00 01 00 000 999 " + f"{97 - 2000100000999 % 97:02}": "social_security",
}


@given(st.lists(st.sampled_from(list(VALUES)), min_size=1, max_size=6))
def test_a_stand_in_is_of_the_same_sort_and_stands_for_one_value(values):
    cleaned = Anonymiser([]).clean(values)
    assert [each.sort for text in cleaned for each in find_personal_data(text)] == [
        VALUES[value] for value in values
    ]
    assert not set(cleaned) & set(VALUES)
    assert len(set(zip(values, cleaned, strict=True))) == len(set(values)) == len(set(cleaned))


@pytest.mark.parametrize(
    ("cases", "files", "file"),
    [
        ("cases/", {"cases/where-is-my-refund.yml": CASE}, "cases/where-is-my-refund-2.yml"),
        ("qa/**/*.yaml", {"qa/a.yaml": CASE}, "qa/where-is-my-refund.yaml"),
        (
            "qa/t_*.csv",
            {"qa/t_a.csv": "id,input,refusal,draft,examples\nc1,Hi,yes"},
            "qa/t_a.csv",
        ),
        ("cases.yml", {"cases.yml": f"# Ours\r\n{CASE}".encode()}, "cases.yml"),
    ],
)
def test_it_writes_where_the_suite_reads_and_loses_nothing(tmp_path, cases, files, file):
    project = team(tmp_path, cases, files)
    before = contents(tmp_path)
    [draft] = add(project, CHAT)
    assert (draft.file, draft.examples[0].reply["text"]) == (file, "On its way.")
    assert all(contents(tmp_path)[name].startswith(old) for name, old in before.items())
    assert add(project, CHAT) == (draft,)


def cases_of(folder):
    return [case.model_dump(exclude={"line"}) for case in load_suite(folder / "evalbot.yml").cases]


@pytest.mark.parametrize(
    "sheet",
    [
        "id;question;refus\na;Crêpes ?;oui\n".encode(),
        'Nos cas\r\nQuestion;Refus;Note\r\n"Crêpes\r\nsalées ?";oui;été\r\nThé ?;non'.encode(
            "cp1252"
        ),
        "id\tinput\trefusal\na\tCrêpes ?\tyes\n".encode("utf-16"),
    ],
)
@pytest.mark.parametrize("more", ["", "\nClient : Et « ça »; alors ?\nBot : Non."])
def test_a_sheet_gets_a_row(tmp_path, sheet, more):
    project = team(tmp_path, files={"cases/c.csv": sheet})
    before = cases_of(tmp_path)
    pasted = f'Client : =1+1, "déjà" ?\nBot : @deux{more}'
    [draft] = add(project, pasted)
    assert (draft.file, draft.input[0].user) == ("cases/c.csv", '=1+1, "déjà" ?')
    assert len(draft.input) == 1 + bool(more)
    assert cases_of(tmp_path) == before
    assert b"'=1+1" in (tmp_path / "cases/c.csv").read_bytes().replace(b"\0", b"")
    assert add(project, pasted) == (draft,)


def test_a_workbook_keeps_what_it_has(tmp_path):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["question", "refusal"])
    book.active.append(["Hi", "yes"])
    book.active["A3"].number_format = book.active["A9"].number_format = "@"
    book.create_sheet("Totals")["A1"] = "=1+2"
    book.save(out)
    project = team(tmp_path, "c.xlsx", {"c.xlsx": out.getvalue()})
    before = cases_of(tmp_path)
    [draft] = add(project, "User: =SUM(1) <b>\nBot: No")
    assert (draft.file, draft.line, cases_of(tmp_path)) == ("c.xlsx", 3, before)
    book = openpyxl.load_workbook(tmp_path / "c.xlsx")
    assert (book.active["A3"].value, book.active["A3"].data_type) == ("=SUM(1) <b>", "s")
    assert book["Totals"]["A1"].value == "=1+2"


def test_a_sheet_that_cannot_take_it_stays_as_it_is(tmp_path, caplog):
    sheet = "id;question;refus\na;Crêpes salées, déjà prêtes ?;oui\n".encode("cp1252")
    [draft] = add(team(tmp_path, files={"cases/c.csv": sheet}), "Client : Mon colis 📦\nBot : Non")
    assert (draft.file, (tmp_path / "cases/c.csv").read_bytes()) == ("cases/mon-colis.yml", sheet)
    assert "c.csv: This sheet's encoding lacks" in caplog.text


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("solène kervadec, 14/07/1981, à Brest : mon remboursement ?", "mon-remboursement"),
        ("Zed Okafor 4471", "conversation"),
        ("Bonjour, je n'ai pas reçu mon colis !", "je-n-ai-pas-recu-mon-colis"),
        ("Je voudrais savoir si la facture de Zed inclut les frais", "facture-frais"),
        ("Hi, it is Zed\nBot: Hello\nUser: Do you take returns?", "do-you-take-returns"),
    ],
)
def test_no_personal_detail_reaches_an_id_even_unseen(tmp_path, said, name):
    [draft] = add(team(tmp_path), f"Client : {said}")
    assert (draft.id, draft.file) == (name, f"cases/{name}.yml")


def test_a_session_of_langfuse_is_no_result(tmp_path):
    [draft] = add(team(tmp_path), {"traces": [{"id": "t", "input": [ASKED], "output": ANSWERED}]})
    assert draft.examples[0].reply["text"] == "On its way."


def test_a_file_that_cannot_go_on_stays_as_it_is(tmp_path):
    team(tmp_path, "cases.yml", {"cases.yml": f"[{CASE[2:]}]"})
    printed = invoke(tmp_path, "add", "-", "--id", "bug-1", stdin=json.dumps(CHAT))
    assert "add bug-1.yml to `cases`" in printed
    assert (tmp_path / "cases.yml").read_text() == f"[{CASE[2:]}]"


def test_several_conversations(tmp_path):
    other = [ASKED, {"role": "assistant", "content": "No idea."}]
    log = "\n".join(json.dumps({"messages": each}) for each in (CHAT, other, CHAT))
    ids = [draft.id for draft in add(team(tmp_path), log)]
    assert ids == ["where-is-my-refund", "where-is-my-refund-2"]


def test_a_trace_of_a_result(tmp_path):
    project = team(tmp_path)
    project.evalbot("run", "-c", WORKED_EXAMPLE / "evalbot.yml", "--out", "out")
    for source in ("out", "out/result.json"):
        with pytest.raises(BadInput, match="`--case`: c01, c02"):
            invoke(tmp_path, "add", source)
    with pytest.raises(BadInput, match="no trial 2"):
        invoke(tmp_path, "add", "out", "--case", "c09", "--trial", "2")
    invoke(tmp_path, "add", "out", "--case", "c09")
    [draft] = load_suite(tmp_path / "evalbot.yml").drafts
    assert draft.context == {"customer": "C-9"}
    assert draft.state == {"customers": {"C-9": {"billing": "1 Example Street"}}}
    assert "1 Example Street" in draft.examples[0].reply["text"]


@pytest.mark.parametrize(
    ("log", "options", "message"),
    [
        ("", [], "not a conversation"),
        ([], [], "no conversation"),
        ("[\n{", [], "chat.json:2: This is not valid JSON"),
        ([ANSWERED], [], "no message from a user"),
        (f"[{json.dumps(ASKED)},\n{{}}]", [], "chat.json:2: This cannot be read"),
        ([ASKED, {"role": "assistant", "tool_calls": [{}]}], [], "cannot be read"),
        ([ASKED, {"role": "agent", "content": "Hi"}], [], 'cannot be read: {"role": "agent"'),
        ([ASKED, {"role": "assistant", "content": [{"type": "tool_use"}]}], [], "cannot be read"),
        (CHAT, ["--id", "c1"], "an id that is free"),
    ],
)
def test_bad_logs_write_nothing(tmp_path, log, options, message):
    with pytest.raises(BadInput, match=message):
        add(team(tmp_path), log, *options)
    assert contents(tmp_path).keys() == {"evalbot.yml", "cases/a.yml", "chat.json"}
