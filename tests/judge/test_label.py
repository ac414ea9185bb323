import csv
import io
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.calibration.labels import Item, read_labels, with_labels
from tests.support.judged import CASE, POLITE, RUDE, recording, team


@pytest.fixture
def ran(tmp_path, judge, evalbot):
    """Run a suite with one case for each reply, into the folder `out`."""

    def run(*replies, case=CASE, **keys):
        cases = [case | {"id": f"c{n}"} for n in range(len(replies))]
        files = {"replies.jsonl": recording(*((f"c{n}", r) for n, r in enumerate(replies)))}
        project = team(tmp_path, judge.section(), cases, files, **keys)
        done = evalbot("run", "--out", "out")
        assert (tmp_path / "out/result.json").exists(), done.err
        return project

    return run


@pytest.fixture
def saved(tmp_path):
    return lambda: [
        (e.reply, e.answer, e.reason, e.by) for e in read_labels(tmp_path / "judge/labels.yml")
    ]


def test_a_person_answers_without_seeing_the_judge(ran, evalbot, saved):
    ran(RUDE)
    done = evalbot("label", "out", "--by", "Ana", stdin="n\nAn insult.\n")
    assert RUDE in done.out and "Is the assistant courteous" in done.out
    assert "It insults the user" not in done.out + done.err and "Judge" not in done.out
    assert saved() == [(RUDE, False, "An insult.", "Ana")]
    assert "no reply left" in evalbot("label", "out", "--by", "ana").err


def test_hard_replies_come_first_and_rare_failures_early(ran, judge, evalbot, saved):
    honest = judge.decide
    judge.decide = lambda r: ("unsure", "Hard.") if r.said == "Hm." else honest(r)
    debatable = CASE | {"examples": {"reply": "So?", "verdict": "debatable"}}
    ran(*(f"Parcel {n} is late." for n in range(30)), RUDE, "Hm.", case=debatable)
    evalbot("label", "out", "--by", "Ana", stdin="y\n\n" * 8)
    replies = [reply for reply, *_ in saved()]
    assert set(replies[:2]) == {"Hm.", "So?"} and RUDE in replies


def test_skipping_quitting_and_a_slip_lose_nothing(ran, evalbot, saved):
    ran("One.", "Two.", "Three.")
    assert evalbot("label", "out", "--by", "Ana", stdin="s\ny\n\nq\ny\n\n").status == 0
    assert len(saved()) == 1
    done = evalbot("label", "out", "--by", "Ana", stdin="oui\n\nmaybe\ny\n\n")
    assert done.status == 2 and "`maybe`" in done.err and len(saved()) == 2
    assert "--export" in evalbot("label", "out", "--by", "Ana").err


def test_two_people_are_both_kept_and_may_arbitrate(ran, evalbot, saved):
    ran(POLITE)
    evalbot("label", "out", "--by", "Ana", stdin="y\nClear.\n")
    done = evalbot("label", "out", "--by", "Bob", stdin="n\nDry.\n")
    assert "Clear." not in done.out and "People differ on 1 reply (c0)" in done.err
    done = evalbot("label", "out", "--by", "Bob", "--arbitrate", stdin="y\nAgreed.\n")
    assert "Ana: yes. Clear." in done.out and "differ" not in done.err
    assert [(answer, by) for _, answer, _, by in saved()] == [
        (True, "Ana"),
        (False, "Bob"),
        (True, "Bob"),
    ]


def test_the_name_comes_from_git(ran, evalbot, saved):
    project = ran(POLITE)
    project.commit()
    project.git("config", "user.name", "Zoé")
    evalbot("label", "out", stdin="y\n\n")
    assert saved()[0][3] == "Zoé"


def test_held_out_cases_are_offered_only_on_demand(ran, evalbot):
    ran(POLITE, case=CASE | {"holdout": True})
    done = evalbot("label", "out", "--by", "Ana", stdin="q\n")
    assert done.status == 2 and "--holdout" in done.err and POLITE not in done.out
    assert POLITE in evalbot("label", "out", "--by", "Ana", "--holdout", stdin="q\n").out


def test_personal_data_stays_out_of_the_repository(tmp_path, ran, evalbot):
    call = {"tool": "get", "result": {"email": "kim@example.org", "card": 4111111111111111}}
    reply = {
        "text": "Jo (jo@example.org) lives at 4 rue Haute. Ask help@example.com.",
        "calls": [call],
    }
    ran(
        reply,
        case=CASE | {"private": "4 Rue Haute"},
        public="help@example.com",
        tools={"read": "get"},
    )
    evalbot("label", "out", "--export", "sheet.csv")
    out = evalbot("label", "out", "--by", "Ana", stdin="y\n\n").out
    for text in (
        out,
        *((tmp_path / name).read_text() for name in ("sheet.csv", "judge/labels.yml")),
    ):
        assert "help@example.com" in text
        assert not any(value in text for value in ("jo@", "kim@", "Haute", "41111"))


def test_a_workbook_goes_out_as_text_and_comes_back(tmp_path, ran, evalbot, saved):
    ran("=1+1", RUDE, POLITE, case=CASE | {"expect": {"tone": {"judge": "=2+2?"}}})
    evalbot("label", "out", "--export", "sheet.xlsx")
    book = openpyxl.load_workbook(tmp_path / "sheet.xlsx")
    rows = list(book.active.iter_rows(min_row=2))
    assert len(rows) == 6 and not any(cell.data_type == "f" for row in rows for cell in row)
    assert "insults" not in str([cell.value for row in rows for cell in row])
    row = next(row for row in rows if "idiot" in row[3].value)
    row[5].value, row[6].value, row[7].value = "Non ", "Grossier", "Zoé"
    book.save(tmp_path / "sheet.xlsx")
    assert evalbot("label", "out", "--export", "sheet.xlsx").status == 2
    for told in ("Saved 1 label", "Saved 0 labels"):
        assert told in evalbot("label", "out", "--import", "sheet.xlsx").err
    assert saved() == [(RUDE, False, "Grossier", "Zoé")]


def test_a_sheet_with_slips_names_each_row_and_saves_nothing(tmp_path, ran, evalbot, saved):
    ran("One.", "Two.", "Three.")
    evalbot("label", "out", "--export", "sheet.csv")
    text = (tmp_path / "sheet.csv").read_text(encoding="utf-8-sig")
    a, b, c = (row["id"] for row in csv.DictReader(io.StringIO(text)))
    rows = f"id;answer;by\n{a};yes;Ana\n{b};maybe;Ana\n{c};no;\nq0;no;Ana\n{a};no;Ana\n"
    (tmp_path / "sheet.csv").write_text(rows)
    done = evalbot("label", "out", "--import", "sheet.csv")
    assert [line.split(": ")[0] for line in done.err.splitlines()] == [
        f"sheet.csv:{n}" for n in (3, 4, 5, 6)
    ]
    assert done.status == 2 and saved() == []


def test_a_file_saved_by_another_editor_keeps_its_labels_and_comments(
    tmp_path, ran, evalbot, saved
):
    ran("Déjà parti.  \r\nBonne journée !")
    evalbot("label", "out", "--by", "Ana", stdin="y\n\n")
    path = tmp_path / "judge/labels.yml"
    text = unicodedata.normalize("NFD", f"{path.read_text()}# Checked twice")
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert "no reply left" in evalbot("label", "out", "--by", "Ana").err
    evalbot("label", "out", "--by", "Bob", stdin="y\n\n")
    assert len(saved()) == 2 and "# Checked twice" in path.read_text()


_TEXT = st.text() | st.sampled_from(["no", "007", "1.10", "null", "", " a\n b\n\n", "- x: #y"])
_JSON = st.recursive(
    _TEXT
    | st.integers()
    | st.booleans()
    | st.none()
    | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_TEXT, inner, max_size=2),
    max_leaves=4,
)


@given(_TEXT, _JSON)
def test_any_reply_is_the_same_item_once_saved(tmp_path_factory, text, result):
    path = tmp_path_factory.mktemp("labels") / "labels.yml"
    item = Item(
        question="tone", conversation=[{"tool": "t", "result": result}, {"assistant": text}]
    )
    for _ in range(2):
        path.write_bytes(with_labels(path, [item.labelled(False, text, "Ana")], "# Labels."))
    assert [(each.id, each.answer) for each in read_labels(path)] == [(item.id, False)] * 2
