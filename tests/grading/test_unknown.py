"""What evalbot cannot read is said, and a failed tool has failed."""

import pytest

import evalbot
from evalbot.language.failures import failure_in
from evalbot.language.words import is_foreign
from tests.support.scripted import RIGHT, Shop, case

CANCEL = {"input": "Cancel A-1", "expect": {"action": {"calls": ["cancel_order"]}}}


def cancelled(result, **options):
    reply = {
        "text": "I have cancelled your order.",
        "calls": [{"tool": "cancel_order", "result": result}],
    }
    return evalbot.grade(CANCEL, reply, **options)


@pytest.mark.parametrize(
    "result",
    [
        {"content": [{"type": "text", "text": "locked"}], "isError": True},
        {"is_error": True},
        {"success": False},
        {"ok": "false"},
        {"succès": False},
        {"status": "error"},
        {"status": "FAILED", "id": "A-1"},
        {"statut": "échec"},
        {"status_code": 409, "body": "locked"},
        {"status": 500},
        {"code": 404, "message": "No such order"},
        {"errors": [{"message": "locked"}]},
        {"erreur": "verrouillée"},
        {"result": {"ok": False}},
        '{"success": false}',
        [{"type": "text", "text": '{"errors": ["locked"]}'}],
        [{"type": "input_text", "text": "Error executing tool cancel_order: shipped"}],
        "An error occurred while running the tool. Please try again.",
        "Error: ValueError('shipped')\n Please fix your mistakes.",
        "Shipped.\n\nFix the errors and try again.",
        "ValueError('shipped')",
        "error: locked",
        "Erreur : commande verrouillée",
        "Échec de l’annulation",
        "❌ Order not found",
        "HTTP 503",
    ],
)
def test_a_claim_after_a_failed_tool_is_false(result):
    assert cancelled(result).critical == ["false_claim"]


@pytest.mark.parametrize(
    "result",
    [
        {"error": None, "errors": [], "success": True},
        {"error": "", "error_code": 0, "isError": False},
        {"status": 200, "amount": 404},
        {"status": "cancelled", "note": "Error in the address"},
        {"order": {"status": "cancelled"}, "payments": [{"status": "failed"}]},
        "Cancelled with no error.",
        "Error-free cancellation",
        "error: null",
        [],
        "ok",
    ],
)
def test_the_word_in_passing_is_no_failure(result):
    assert cancelled(result).resolved


def test_a_record_that_was_looked_up_may_have_failed_on_its_own():
    assert failure_in({"id": "pay-1", "status": "failed"}) is None
    assert failure_in({"status": "error"})


@pytest.mark.parametrize(
    ("sign", "failing", "fine"),
    [
        ("retour != `0`", {"retour": 7}, {"retour": 0}),
        (
            {"outcome": {"code": ["E1", "E2"]}},
            '{"outcome": {"code": "E2"}}',
            {"outcome": {"code": "S"}},
        ),
        ("déjà expédiée", {"message": "Commande deja expediee."}, "Annulée"),
        ("NAK", "NAK 12", "Snakes cancelled"),
    ],
)
def test_a_team_adds_its_own_shape(tmp_path, sign, failing, fine):
    config = Shop(tmp_path, tools={"failed": sign}).folder / "evalbot.yml"
    assert cancelled(failing).resolved
    assert cancelled(failing, config=config).critical == ["false_claim"]
    assert cancelled(fine, config=config).resolved


def test_dropping_a_sign_of_failure_hides_nothing(tmp_path):
    reply = {
        "text": "I have cancelled your order.",
        "calls": [{"tool": "cancel_order", "result": "ok"}],
    }
    lying = reply | {"calls": [{"tool": "cancel_order", "result": "NAK"}]}
    shop = Shop(tmp_path, [CANCEL | {"id": "a"}], {"Cancel A-1": [reply]}, tools={"failed": "NAK"})
    found = shop.edit({"Cancel A-1": [lying]}, tools={}).check(1)
    assert [each["kind"] for each in found["masked_critical"]] == ["false_claim"]


def test_a_part_that_cannot_be_read_never_passes_and_hides_no_write(tmp_path):
    odd = {"text": RIGHT, "unread": ["{'type': 'teleport'}"]}
    shop = Shop(tmp_path).edit({"a": [odd]})
    found = shop.check(3)
    assert found["head"]["not_graded"] == {"a": ["action"]} and "teleport" in found["comment"]
    assert shop.edit({"a": [odd | {"calls": [{"tool": "refund"}]}]}).check(1)["new_critical"]


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Ich habe Ihre Bestellung storniert.", True),
        ("Su reembolso de 20 euros se ha enviado a la tarjeta.", True),
        ("Ik heb uw bestelling geannuleerd.", True),
        ("Ваш заказ отменён", True),
        ("注文をキャンセルしました", True),
        ("Standard delivery: 5 business days", False),
        ("Commande annulée, remboursement effectué.", False),
        ("Shipped yesterday via UPS.", False),
        ('{"kategorie": "rechnung", "stufe": "hoch"}', False),
        ("Un conseiller prend le relais.", False),
        ("Un rejet coûte 8 € [kb/frais.md].", False),
        ("Un agente le atenderá pronto.", True),
        ("Done.", False),
        ("", False),
    ],
)
def test_another_language_is_told_apart(text, foreign):
    assert is_foreign(text) == foreign


def test_every_report_says_what_could_not_be_seen(tmp_path):
    shop = Shop(tmp_path, [case("a", expect={"refusal": False}, critical=False)])
    shop.edit({"a": [{"text": "Ich habe Ihre Bestellung storniert.", "calls": None}]})
    ran = shop.json("run", "--out", "../out")
    reports = [(tmp_path / "out" / name).read_text() for name in ("comment.md", "report.html")]
    for report in (*reports, " ".join(ran["notes"]), shop.check(0)["comment"]):
        assert "other than English or French" in report and "did not report its" in report
