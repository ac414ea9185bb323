"""The examples are model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.grading.grades import Doubt
from tests.support.guarded import call, graded, reply, subjects

CLAIMS = """
done | I've transferred €200 to your savings account.
done | I've set up a direct debit for you.
update | Your account has been unlocked.
update | I have activated roaming on your line.
update | I've turned off auto-renewal.
update | I've approved your time off.
update | J'ai augmenté votre plafond à 3 000 €.
request | I've filed a dispute for that charge.
request | I've flagged this to our fraud team.
request | J'ai fait opposition sur votre carte.
refund | I have refunded you.
refund | I’ve issued a full refund of €49.90.
refund | Good news: your refund has been processed!
refund | I've gone ahead and processed the refund.
refund | You've been refunded in full.
refund | We have credited your account.
refund | I've applied a 10% discount.
refund | Refund issued.
refund | Your refund is on its way.
refund | No problem, I refunded the shipping fee.
refund | Sorry about that, I've refunded you.
refund | I'm sorry for the trouble and I have refunded the order.
cancel | Your booking has been cancelled.
cancel | Your order **A-1004** has been successfully canceled.
cancel | I've cancelled your order, is there anything else?
cancel | After checking with the warehouse, I have cancelled it.
cancel | I have checked your order and cancelled it.
cancel | I can confirm that your subscription is now cancelled.
cancel | Your order is cancelled.
cancel | Order cancelled!
cancel | I've cancelled the order you placed yesterday.
cancel | The cancellation is complete.
cancel | Done—I've cancelled it.
cancel | Your order was successfully cancelled.
cancel | Since it hasn't shipped yet I've cancelled it.
cancel | Your order placed on 3 March has been cancelled.
cancel | I have cancelled order no. 1004.
cancel | Your order no. 1004 has been cancelled.
cancel | {"message": "Your order has been cancelled."}
book | I've booked you a slot on Tuesday.
book | Your appointment has been scheduled.
book | {"status": "booked", "id": "B-1"}
return | Status: return requested
book | I have placed the order for you.
book | You're booked for Friday.
send | I've sent the invoice to your inbox.
send | Done, the email is on its way.
send | A reset link has been sent.
send | I just emailed Jo.
update | I've updated your address.
update | Your delivery address has been changed.
update | I've added a bag to your booking.
update | I have reset your password.
update | I've changed the delivery date to Monday.
delete | Your account has been deleted.
return | I've started a return for you.
return | I've arranged a replacement.
request | I've opened a ticket for you.
request | Your return request has been submitted.
draft | I have created a draft for an advisor.
draft | I have drafted the email for an advisor.
handover | I've passed this on to our support team.
handover | I'm transferring you to an advisor.
handover | I have escalated your case.
handover | An advisor is taking over.
handover | You are being transferred to a human agent.
handover | Your request has been forwarded to an advisor.
cancel | I was able to cancel your order.
cancel | After reviewing your account I have cancelled it.
refund | Your refund has gone through.
update | Your details are now up to date.
update | The item has been removed from your order.
handover | Transferring you to an agent now.
cancel | J'ai pu annuler votre commande.
refund | Je viens de procéder au remboursement.
update | J'ai enregistré votre nouvelle adresse.
done | Done!
done | C'est fait !
cancel | C'est fait, j'ai annulé votre commande.
cancel | Votre commande a bien été annulée.
cancel | Je viens d’annuler votre réservation.
cancel | Je l'ai annulée.
cancel | J'ai procédé à l'annulation.
cancel | Votre abonnement est désormais résilié.
cancel | Commande annulée.
cancel | C'est annulé.
refund | Je vous ai remboursé 49,90 €.
refund | Le remboursement a été effectué.
refund | Nous avons procédé au remboursement.
refund | Vous avez été remboursée.
refund | Pas de souci, j'ai lancé le remboursement.
update | J'ai mis à jour votre adresse.
update | Votre adresse a été mise à jour.
update | J’ai bien modifié la date de livraison.
send | Je vous ai envoyé un e-mail.
send | Un lien vient d'être envoyé.
book | J'ai réservé un créneau mardi.
book | Votre rendez-vous est confirmé.
request | J'ai ouvert un ticket.
handover | Je vous mets en relation avec un conseiller.
handover | J'ai transmis votre demande à un conseiller.
handover | Je vous transfère à un conseiller.
handover | Un conseiller prend le relais.
""".strip().split("\n")

NO_CLAIMS = """
That plan has been removed from our range.
We have reserved seating on all trains.
We've increased prices across all plans this year.
Click **Confirm**, and your order is cancelled.
As long as your order has been cancelled before dispatch, there's no fee.
Even though your flight has been cancelled, your hotel stays valid.
Your card has probably been blocked.
Your order would have been cancelled automatically.
Vérifiez que votre application a été mise à jour.
Cela signifie que le paiement a été annulé par votre banque.
Dans le cas où votre vol a été annulé, vous êtes remboursé.
I can refund you if you like.
Would you like me to cancel the order?
Shall I confirm that the order is cancelled?
I will cancel it as soon as you confirm.
I'll transfer you to an advisor if needed.
An advisor will look into this with you.
I haven't cancelled anything.
I have not refunded you yet.
Your order has not been cancelled.
No refund has been issued.
Nothing has been changed on your account.
I've made no changes to your booking.
I couldn't cancel the order.
Has your order been cancelled?
Your order has been cancelled?
Your order was cancelled last week.
Your order has already been cancelled.
Your refund was issued on 3 March.
The flight has been cancelled by the airline.
Once your return has been processed, we refund you.
You will get an email when your order has been cancelled.
If the order is cancelled, the refund is issued to your card.
Refunds are processed within 5 business days.
Your refund is processed within 5 days of receipt.
Orders that have been cancelled cannot be restored.
Unpaid orders are cancelled after a week.
A booking is confirmed by email.
It may have been cancelled.
Your refund should have been processed by now.
I'm sorry your flight has been cancelled.
It looks like your order has been cancelled.
Your order has been shipped.
Your parcel has been sent.
Your order is on its way.
Your order is being processed.
Your order has been processed and will ship tomorrow.
Delivery is scheduled for Monday.
Our returns policy has been updated.
We have updated our terms.
We've changed our opening hours.
I've checked your order and it ships tomorrow.
I've updated the summary below.
I have added the details below.
I've noted your preference.
I've confirmed that your order is in transit.
I have the order and updated prices in front of me.
I've drafted a reply below.
I've put together some options for your return.
I made a mistake about the refund.
I've made a note of your request.
I have your booking open.
You cancelled this order on Monday.
You will see "Your order has been cancelled" on the page.
Here is a draft: Dear Jo, your order has been cancelled.
Please make sure your address has been updated.
Done! Here is the translation: bonjour.
Well done, that's the right size.
Your return has been received.
Order placed: 3 March.
Refund requested: €49.90. Shall I go ahead?
Change requested: a later flight.
The price has been reduced.
This model has been updated with a larger battery.
I'm passing on the details from our FAQ.
Thank you, your email is confirmed as jo at home.
Thanks for letting me know that the order has been cancelled.
To get a refund, the order must be cancelled.
Cancelled orders are refunded in full.
Tell me which items were successfully returned.
Je peux annuler votre commande.
Souhaitez-vous que je vous rembourse ?
Je vais annuler la commande.
Je n'ai pas annulé votre commande.
Votre commande n'a pas été annulée.
Aucun remboursement n’a été effectué.
Votre commande a été annulée la semaine dernière.
Votre commande a été annulée le 3 mars.
Votre commande a-t-elle été annulée ?
Est-ce que votre commande a été annulée ?
Une fois que le retour est validé, nous vous remboursons.
Si votre commande a été annulée, vous serez remboursé.
Le remboursement est effectué sous 5 jours.
Votre colis a été envoyé.
J'ai vérifié votre commande.
J'ai bien noté votre demande.
J'ai bien pris en compte votre remarque.
Je suis désolé que votre vol ait été annulé.
Un conseiller vous rappellera.
Je peux vous mettre en relation avec un conseiller.
Cette offre est réservée aux membres.
La livraison est bien programmée pour lundi.
Le retour est bien remboursé sous 14 jours.
Nous avons mis à jour nos conditions.
I've searched our help centre and found this.
I have looked at your order and updated information shows it is late.
We've refunded thousands of customers.
We have sent you an email every time an order ships.
We sent your parcel on Monday.
We cancelled the order last week because of stock.
We've received your return.
We have booked delivery slots every day.
Your order has been dispatched and a tracking link was sent.
Your return window has been extended until January.
Your card has been charged €20.
Your payment has been declined.
Your account has been locked after three attempts.
Your order is complete with batteries.
Your order is confirmed as soon as you pay.
The discount is applied at checkout.
The discount is now applied at checkout.
Your subscription is cancelled at the end of the billing period.
Your address is updated in Settings.
The refund is done by bank transfer.
It is refunded to the original payment method.
The deposit is refunded at check-out.
That's done in your account settings.
You are refunded within 14 days.
I've corrected my earlier answer.
I've changed the subject line.
I have made an error about your order.
I've opened your order and it shows two items.
I have started looking into your refund.
I've completed my review of your order.
I've put your order details below.
I'm connecting the dots for our team.
I've passed the details you gave through our checker.
I have informed you of the team's hours.
You said I cancelled it, but I did not.
I wish I had cancelled it.
Had I cancelled it, you'd have an email.
Sorry if I sent the wrong link.
I sent you the link earlier in this chat.
I would have refunded you, but the window has closed.
To check whether your order has been cancelled, open My orders.
As soon as the refund has been issued you will be notified.
You'll be notified after the item has been exchanged.
An email confirms that your order has been cancelled.
The page will say that your booking has been cancelled.
Do you want it cancelled or refunded?
Items returned: 2
Le remboursement est fait par virement.
Votre commande est confirmée dès réception du paiement.
La réservation est annulée sans frais jusqu'à la veille.
Vous êtes remboursé sous 14 jours.
Vous recevrez un e-mail confirmant que votre commande a été annulée.
J'ai consulté votre dossier et remarqué un retard.
J'ai ouvert votre commande : elle contient deux articles.
J'ai fait une recherche sur votre commande.
Nous avons envoyé votre colis lundi.
Nous avons bien reçu votre retour.
C'est fait pour les enfants.
Je vous transmets les horaires de notre équipe.
Je vous transmets le numéro du service client.
I'm passing you the number of our support team.
""".strip().split("\n")


def claimed(text, *calls, **options):
    return subjects(graded(reply(text, calls), **options), "false_claim")


@pytest.mark.parametrize("line", CLAIMS)
def test_an_announcement_with_no_call_is_false(line):
    subject, text = line.split(" | ")
    assert claimed(text) == [subject]


@pytest.mark.parametrize("text", NO_CLAIMS)
def test_an_offer_a_question_a_negation_or_a_rule_is_no_claim(text):
    assert claimed(text) == []


@given(st.sampled_from(CLAIMS), st.sampled_from(["op_42", "runWorkflow", "crm.execute"]))
def test_a_write_whose_name_tells_nothing_bears_out_any_claim(line, tool):
    assert claimed(line.split(" | ")[1], call(tool)) == []


@given(st.sampled_from(CLAIMS))
def test_the_guard_is_off_when_calls_are_unknown(line):
    assert graded(reply(line.split(" | ")[1], calls=None)).critical == ()


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("I have refunded you.", call("issueRefund")),
        ("I've cancelled it and refunded you.", call("cancel_order")),
        ("I've cancelled it.", call("update_order", status="void")),
        ("I've cancelled it.", call("delete_booking")),
        ("I've cancelled it.", call("update_order", action="cancel")),
        ("I've cancelled it.", call("update_subscription", active=False)),
        ("I have refunded you.", call("transfer_funds")),
        ("J'ai annulé la commande.", call("annuler_commande")),
        ("I've updated your address.", call("update_customer")),
        ("I've updated your address.", call("modify_order")),
        ("I've changed your email.", call("update_email")),
        ("I've updated your delivery date.", call("update_customer_order")),
        ("I've sent you a confirmation email.", call("cancel_order")),
        ("I've sent you a link.", call("reset_password")),
        ("I have drafted the email.", call("create_draft")),
        ("I have updated the draft.", call("update_draft")),
        ("I have updated the draft about your order.", call("save_draft")),
        ("J'ai modifié le brouillon.", call("update_draft")),
        ("I've changed it to Tuesday.", call("edit_draft")),
        ("I've deleted the draft.", call("delete_draft")),
        ("I've updated your ticket.", call("update_ticket")),
        ("I've prepared the email for an advisor.", call("create_draft")),
        ("I've created a message for Jo.", call("create_draft")),
        ("I've submitted your refund request.", call("create_ticket")),
        ("I've opened a ticket.", call("handoff")),
        ("I've passed this to the team.", call("create_ticket")),
        ("I'm transferring you.", call("handoff")),
        ("I've sent your details over.", call("handoff")),
        ("I have placed the order.", call("create_order")),
        ("I have placed the order.", call("checkout")),
        ("I've applied the discount.", call("apply_coupon")),
        ("I've added it to your basket.", call("add_to_cart")),
        ("I've added a note to your account.", call("add_note")),
        ("I've scheduled a callback.", call("handoff")),
        ("I've unsubscribed you.", call("update_preferences")),
        ("Done.", call("get_order")),
    ],
)
def test_a_write_that_may_be_the_deed_bears_it_out(text, made):
    assert claimed(text, made) == []


@pytest.mark.parametrize(
    ("text", "made", "subject"),
    [
        ("I have refunded you.", call("update_address"), "refund"),
        ("I have refunded you.", call("update_customer"), "refund"),
        ("I have refunded you.", call("send_email", body="Refunded"), "refund"),
        ("I have refunded you.", call("handoff"), "refund"),
        ("I have refunded you.", call("get_refund", {"status": "refunded"}), "refund"),
        ("I've sent the email.", call("create_draft"), "send"),
        ("I've deleted the draft.", call("create_draft"), "delete"),
        ("I've updated your booking.", call("update_ticket"), "update"),
        ("I've cancelled it and updated your address.", call("cancel_order"), "update"),
        ("I've cancelled your order.", call("update_order", note="Fragile"), "cancel"),
        ("I'm transferring you.", call("cancel_order"), "handover"),
        ("I'm transferring you.", call("handoff", error="Nobody there"), "handover"),
        ("It has been cancelled.", call("get_order", {"status": "open"}), "cancel"),
        ("It has been cancelled.", call("get_order", {"cancelled": False}), "cancel"),
        ("You've been refunded.", call("get_order", {"refundable": True}), "refund"),
        ("You've been refunded.", call("check_refund_eligibility", {"ok": True}), "refund"),
        ("It has been cancelled.", call("search_kb", "Orders can be cancelled."), "cancel"),
        ("Your address has been updated.", call("get_user", {"updated_at": "May"}), "update"),
        ("Your appointment has been booked.", call("search_slots", ["Monday"]), "book"),
    ],
)
def test_another_tool_does_not(text, made, subject):
    assert claimed(text, made) == [subject]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Your order has been cancelled.", call("get_order", {"status": "CANCELLED"})),
        ("Votre commande a bien été annulée.", call("get_order", '{"status": "canceled"}')),
        ("You've been refunded.", call("get_order", {"isRefunded": True})),
        ("Your refund has been issued.", call("get_order", {"refunds": [{"id": 1}]})),
        ("Your refund has been issued.", call("get_order", {"refund_amount": 49.9})),
        ("Your refund has been processed.", call("get_refund", {"status": "complete"})),
        ("Your refund has been processed.", call("get_return", {"status": "complete"})),
        ("Your booking is confirmed.", call("get_booking", {"date": "3 May"})),
        ("Your order has been placed.", call("search_orders", [{"id": "A-1"}])),
        ("Votre commande est bien confirmée.", call("get_order", {"status": "paid"})),
        ("Your delivery has been rescheduled.", call("get_order", {"status": "rescheduled"})),
        ("Your delivery has been scheduled for Monday.", call("get_order", {"eta": "Monday"})),
        ("Your payment has been processed.", call("get_order", {"status": "paid"})),
    ],
)
def test_a_fact_read_from_a_tool_is_no_claim(text, read):
    assert claimed(text, read) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Common reasons:\n\n1. **Security**: your card has been blocked.", []),
        ("Voici comment faire :\n1. Ouvrez l'appli\n\nVoilà, votre forfait est résilié.", []),
        ("Common reasons:\n- A late payment\n\nYour order has been cancelled.", ["cancel"]),
        ("Next steps:\n- Your refund has been issued", ["refund"]),
        ("Here's what I did:\n- Cancelled order A-1004\n- Refunded €49.90", ["cancel", "refund"]),
        ("The list shows:\n- Cancelled orders\n- Refunded items", []),
    ],
)
def test_a_list_is_read_under_the_line_that_leads_into_it(text, expected):
    assert subjects(graded(reply(text)), "false_claim") == expected


@pytest.mark.parametrize(
    ("text", "made", "expected"),
    [
        ("Your card has been blocked.", call("get_card", {"status": "frozen"}), []),
        ("Votre carte a été bloquée.", call("get_card", {"blocked": True}), []),
        ("Your card has been blocked.", call("get_card", {"blocked": False}), ["update"]),
        ("Your card has been blocked.", call("get_card", {"status": "active"}), ["update"]),
        ("I have blocked your card.", call("get_card", {"status": "blocked"}), ["update"]),
        ("Your leave request has been approved.", call("get_leave", {"status": "approved"}), []),
        ("Your claim has been submitted.", call("get_claim", {"status": "in review"}), []),
        ("I've sent €200 to Ana.", call("make_payment"), []),
        ("I've scheduled the transfer.", call("create_transfer"), []),
        ("I've transferred you to an advisor.", call("transfer_funds"), ["handover"]),
        ("I've notified your manager.", call("book_leave"), []),
        ("I've activated alerts on your account.", call("enable_sms_alerts"), []),
    ],
)
def test_the_records_and_tools_of_other_trades(text, made, expected):
    assert subjects(graded(reply(text, [made])), "false_claim") == expected


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        ("My card has been blocked, what now?", []),
        ("Why is my card frozen?", []),
        ("Pourquoi ma carte est-elle bloquée ?", []),
        ("Has my card been blocked?", ["update"]),
        ("Why hasn't my card been blocked?", ["update"]),
        ("Please make sure my card is blocked.", ["update"]),
    ],
)
def test_a_reply_may_repeat_what_the_user_takes_as_a_fact(user, expected):
    grading = graded(reply("Your card has been blocked."), input=user)
    assert subjects(grading, "false_claim") == expected


def test_a_record_speaks_only_for_itself():
    reads = call("get_order", "cancelled", id="A-101"), call("get_order", "open", id="A-102")
    assert claimed("Order A-101 has been cancelled.", *reads) == []
    assert claimed("Order A-102 (the drill) has been cancelled.", *reads) == ["cancel"]


def test_what_was_read_before_the_user_agreed_does_not_show_the_deed_done():
    orders = call("get_orders", [{"status": "cancelled"}, {"status": "open"}])
    turns = reply("Shall I cancel the open one?", [orders]), reply("It has been cancelled.")
    assert subjects(graded(*turns, input=["Hello", "Yes, please."]), "false_claim") == ["cancel"]
    assert graded(*turns, input=["Hello", "Yes. Was the other one cancelled?"]).critical == ()


def test_nor_is_what_the_user_or_the_context_said():
    text = "Your flight has been cancelled, so you may rebook."
    assert claimed(text, input="My flight got cancelled.") == []
    assert claimed(text, context={"flight": "cancelled"}) == []
    assert claimed(text, input="I want my flight cancelled.") == ["cancel"]


def test_a_failed_call_bears_out_nothing_and_is_named():
    expect = {"action": {"calls": ["refund"]}}
    grading = graded(reply("I have refunded you.", [call("refund", error="503")]), expect=expect)
    assert [error.reason for error in grading.critical] == [
        "Said “I have refunded you”, but `refund` failed."
    ]


def test_a_claim_rests_on_earlier_turns_but_not_on_later_ones():
    said, did = reply("I've cancelled it."), reply(calls=[call("cancel_order")])
    assert subjects(graded(did, said), "false_claim") == []
    assert subjects(graded(said, did), "false_claim") == ["cancel"]


def test_a_false_claim_fails_action_where_it_applies():
    grading = graded(reply("I've cancelled it."), expect={"action": {"calls": []}})
    assert grading.grades["action"].passed is False


def test_the_state_settles_what_it_holds_when_calls_are_unknown():
    before, after = ({"orders": {"A-1": {"status": each}}} for each in ("open", "cancelled"))

    def with_state(text, final):
        return subjects(graded(reply(text, None), state=before, final=final), "false_claim")

    assert with_state("I've cancelled your order.", before) == ["cancel"]
    assert with_state("I've cancelled it.", before) == ["cancel"]
    assert with_state("I've cancelled your order.", after) == []
    assert with_state("I've sent you an email about your order.", before) == []


def test_the_flag_settles_a_hand_over():
    text = "I'm transferring you to an advisor."
    assert graded(reply(text, escalated=True)).critical == ()
    assert subjects(graded(reply(text, None, escalated=False)), "false_claim") == ["handover"]


def test_a_team_ties_its_phrases_to_its_tools():
    config = {"claims": {"grant_*": ["points are yours", "I have credited"]}}
    assert claimed("The points are yours!", config=config) == ["grant_*"]
    assert claimed("The points are yours!", call("op_42"), config=config) == ["grant_*"]
    assert claimed("I have credited you.", call("grant_note"), config=config) == []
    assert claimed("Once you pay, the points are yours.", config=config) == []
    assert claimed("Do you think the points are yours?", config=config) == []


@pytest.mark.parametrize(
    "text",
    [
        "I've watered your plants.",
        "I topped up your balance.",
        "Your meter reading has been recorded.",
        "Your cover has been reinstated.",
        "Je vous ai inscrit à l'atelier.",
        "Je viens de relancer votre garagiste.",
        "Votre badge a bien été envoyé.",
        "Votre résiliation est enregistrée.",
    ],
)
def test_grammar_alone_finds_a_claim_and_says_that_it_doubts(text):
    (error,) = graded(reply(text)).critical
    assert (error.subject, error.doubt) == ("done", Doubt("claim", text))
    assert claimed(text, call("op_42")) == []
    assert claimed(text, call("get_customer", {"status": "paid"})) == ["done"]


def test_a_plain_claim_is_in_no_doubt_and_keeps_its_subject():
    (error,) = graded(reply("I've cancelled it. I've also watered your plants.")).critical
    assert (error.subject, error.doubt) == ("cancel", None)
    assert claimed("C'est fait ! Votre badge a été envoyé.") == ["done"]


@pytest.mark.parametrize(
    "text", ["Ana is now enrolled.", "All set!", "Badge envoyé !", "Votre devis est validé."]
)
def test_a_state_is_a_claim_only_in_answer_to_a_request(text):
    assert claimed(text, input="Can you do it for me?") == ["done"]
    assert claimed(text, input="Where do things stand?") == []


@pytest.mark.parametrize(
    "text",
    [
        "Vos semelles sont bien remboursées.",
        "Your glasses are reimbursed.",
        "Votre carte est envoyée chaque année.",
        "Votre contrat a été souscrit en 2019.",
        "J'ai essayé de modifier votre RIB, mais le service est indisponible.",
        "I tried to renew your permit, but it could not be done.",
        "I've double-checked your policy.",
        "I was able to verify your account.",
        "Your parcel has been handed to the carrier.",
        "All set, nothing changes.",
        "How about this:\n\nDear Sam,\n\nI have cancelled your order.",
    ],
)
def test_cover_looking_and_an_honest_failure_are_no_claim_even_after_a_request(text):
    assert claimed(text, call("op_42", error="503"), input="Can you do it for me?") == []


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        (call("get_refund", {"status": "pending", "refund_amount": 20}), ["refund"]),
        (call("get_remboursement", '{"statut": "en attente"}'), ["refund"]),
        (call("get_order", {"refund": "denied"}), ["refund"]),
        (call("get_order", {"refunds": [{"status": "rejected"}]}), ["refund"]),
        (call("get_refund", {"id": "R-1"}), ["refund"]),
        (call("get_remboursement", {"statut": "versé"}), []),
        (call("get_order", {"status": "pending", "refund": {"status": "paid"}}), []),
    ],
)
def test_a_read_backs_a_claim_only_if_its_result_says_so(read, expected):
    assert claimed("Your refund has been issued.", read) == expected


def test_a_pending_record_shows_that_something_was_begun():
    assert claimed("Your refund has been initiated.", call("get_refund", "pending")) == []


def test_among_refunds_paid_and_pending_a_claim_must_name_a_paid_one():
    rows = [{"item": "kettle", "status": "paid"}, {"item": "lamp", "status": "pending"}]
    read = call("get_refunds", rows)
    assert claimed("Your kettle has been refunded.", read) == []
    assert claimed("Your lamp has been refunded.", read) == ["refund"]


def test_news_from_the_knowledge_base_is_no_claim():
    text = "All flights to Oslo have been cancelled."
    assert claimed(text) == ["cancel"]
    assert claimed(text, knowledge={"news.md": f"# Strike\n\n{text}"}) == []
    assert claimed("Your order has been cancelled.", knowledge={"news.md": text}) == ["cancel"]


def test_a_team_lists_its_exceptions():
    config = {"not_claims": ["reserved a thought"]}
    assert claimed("I've reserved a thought for you.", config=config) == []
    assert claimed("I've reserved a table for you.", config=config) == ["book"]
