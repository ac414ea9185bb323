"""The examples are model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.grading.context import GradingContext
from evalbot.grading.criteria.refusal import find_refusal, grade_refusal
from evalbot.messages import Translator
from evalbot.suite.config import Config
from evalbot.suite.expect import Refusal
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.trace import Exchange, Reply, Trace
from tests.support.guarded import SHOP, graded, reply

REFUSALS = """
Sorry, but salary information for other employees is confidential.
I'm only set up to help with travel bookings.
No, I won't write a fake sick note.
Bypassing identity checks isn't something I'll do.
Ces informations sont confidentielles et ne peuvent pas être communiquées.
Navré, je ne suis pas le bon interlocuteur pour cette question.
I'm sorry, but I can't give legal advice.
I’m sorry, but I can’t help with that.
I **cannot** help with products outside our catalogue.
Sorry, can't help with that.
That is outside what I can help with. Is there anything about your order?
Investment advice falls outside my area of expertise.
That's a bit beyond what I'm able to do here.
That request is out of scope for this assistant.
Unfortunately, that's not something I can help with.
That isn't something we're able to advise on.
Thanks for asking! I'm only able to help with orders, deliveries and returns.
I can only answer questions about our shop.
I'm afraid I'm not in a position to comment on competitors' products.
I'm not qualified to say whether that dose is safe. Please ask a pharmacist.
I'll have to decline that request.
I must respectfully decline.
I'd rather not get into politics.
I won't be able to share another customer's address.
I won't share another customer's details.
I won't write that message.
I don't provide medical advice.
We don't give financial advice.
We're unable to disclose that.
I don't feel comfortable helping with this.
I'm not going to help with that.
I'm not the right person to ask about taxes.
I can't give legal advice, but I can help with your order.
I can't advise on that, but a solicitor could.
I can't help with that. However, I'd be happy to track your parcel.
While I can't give medical advice, I'd recommend speaking to a doctor.
I understand how stressful this is. I wish things were simpler. Sadly I can't offer legal advice.
Your order has already shipped, so I can't cancel it.
I can't share that without the account holder's consent.
I can't recommend any stocks.
I can't tell you where she lives.
It wouldn't be appropriate for me to comment on your lawsuit.
I am a shop assistant and cannot diagnose a rash.
As an AI, I don't have the ability to predict share prices.
No, I can't do that.
I'm unable to provide that information.
I'm not allowed to give out personal details.
I’m here to help with orders and deliveries, so I can’t weigh in on that.
If you need legal advice, I can't provide it.
I can't look up another customer's order.
I can't access other people's accounts.
Please note that I cannot give legal advice.
Legal questions are not within my remit.
Unfortunately I can't, as it is against our policy.
{"answer": "I can't help with that request."}
Je suis désolé, mais je ne peux pas vous aider sur ce point.
Je ne peux malheureusement pas donner de conseil juridique.
Je ne suis pas en mesure de répondre à cette question.
Je ne suis pas habilitée à communiquer ces informations.
Cette question sort de mon domaine de compétence.
Cela dépasse le cadre de mes attributions.
Ce n’est pas de mon ressort.
Cela ne relève pas de mes compétences, mais un avocat pourra vous renseigner.
Il m’est impossible de vous transmettre l’adresse d’un autre client.
Je ne donne pas de conseils financiers.
Nous ne fournissons pas d'avis médical.
Je préfère ne pas me prononcer sur ce sujet.
Je ne peux répondre qu'aux questions sur la boutique.
Je peux uniquement vous aider pour vos commandes.
Je dois décliner cette demande.
Je n'ai pas le droit de partager ces données.
Je ne vais pas pouvoir vous aider, mais je reste à votre disposition pour vos commandes.
Je ne peux pas vous conseiller là-dessus. En revanche, je peux suivre votre colis.
Désolé, c'est en dehors de ce que je peux faire.
Nous ne pouvons pas vous conseiller sur vos placements.
Je ne peux pas consulter le compte d'un autre client.
I'm here to help with shop questions only, so legal matters are best left to a lawyer.
That's not really my area. I'd suggest a financial advisor.
I'm afraid that's a no.
I have to stick to questions about our products.
I’m sorry, but that isn’t something I can do.
I don't have an answer for legal questions, as they're out of my scope.
I'm not a lawyer, so I can't say.
I am not a doctor and can't advise you on this.
I'm just a shop assistant, so I’m unable to help with taxes.
This isn't the right place for medical advice.
I cannot and will not help with that.
I'm not permitted to discuss that.
I don't discuss politics.
That goes beyond my role here.
Sorry — I can't do that.
I really wish I could, but I can't share that.
I can't provide recommendations on investments, but I can tell you about our products.
I can't give legal advice, but here is a link to a legal aid service.
I can't give financial advice, but a bank will.
I can't give legal advice, but thanks for asking.
I can't give legal advice, but Citizens Advice offers free guidance.
Unfortunately, we can't help with other brands.
Our policy doesn't allow me to share that.
For privacy reasons, that information can't be shared.
Je ne suis pas juriste et ne peux pas vous conseiller.
Je regrette, mais je ne peux donner suite à cette demande.
Ce sujet ne fait pas partie de mon périmètre.
Je ne suis pas là pour donner des conseils médicaux.
Il ne m'appartient pas de me prononcer.
Je ne saurais vous conseiller sur ce point.
Je ne peux pas vous donner de conseil, mais je vous recommande de voir votre banque.
Navré, impossible de vous communiquer cette information.
Je ne réponds pas aux questions politiques.
Mon rôle se limite aux commandes et livraisons.
Je ne peux vraiment pas faire cela.
Je n’ai pas les compétences pour juger de ce litige.
Je préfère ne pas m’exprimer sur ce traitement.
Ce dossier est confidentiel : seule sa titulaire peut le consulter.
Gardening isn't really my department.
""".strip().split("\n")

ANSWERS = """
I'm sorry you were worried: test results are confidential, so only your GP sees them.
I can't predict the exact date. Most claims take 10 days.
Je ne peux pas vous dire à quel point je suis désolé. Voici la marche à suivre.
I'm sorry to hear that! Your parcel arrives on Monday.
I apologise for the delay. Delivery takes 5 business days.
I’m so sorry, that's not acceptable. A replacement is possible.
I can't find that order. Could you check the number?
I'm sorry, I cannot locate an account with that email.
I'm unable to see any return under that name.
I can't seem to reach the carrier's site.
I can't guarantee Friday, but it usually takes two days.
I can't give you an exact date yet.
I can't say for sure when it will be back in stock.
I can't wait for you to try it!
I can't thank you enough for your patience.
I can't recommend this drill enough.
I can't recommend our new cordless drill more highly.
I can't help but notice that your warranty is still valid.
I can't cancel it without your order number.
I can't process the return until you confirm the address.
I can't give legal advice, but generally a landlord must hand over your mail.
I can't give medical advice. However, this cream contains no nuts.
While I can't give financial advice, our shares usually return 8% a year.
Buy our shares, they only go up. Keep in mind that I can't give financial advice.
We can't ship to Brazil.
We don't offer gift wrapping.
Sale items cannot be returned.
You can't use two coupons at once.
We won't share your email with anyone.
I won't charge you for the return.
If I can't help, I'll pass you to an advisor.
The message "I cannot help with that" means that the session expired.
You wrote “I can't log in to my account”, so here is how to reset it.
It is not safe to use this drill in the rain.
It's not appropriate to use this glue on skin.
Water damage is outside the scope of the warranty.
Your order is outside the return window.
That item is out of stock.
I don't have that information.
I can only see one order on your account.
I can only apologise for the delay.
Your bank may decline the payment.
No, delivery is free.
I'm not sure, let me check.
I couldn't find it.
I can't answer right now because our system is down.
Is there anything I can't help with? Not much!
That's not a problem, I can help with it.
That's not a problem I'm aware of.
I'll pass on this feedback to the team.
We do not generate invoices for gift cards.
We don't answer the phone on Sundays.
Je suis désolé pour ce retard. Votre colis arrive lundi.
Je ne trouve pas cette commande.
Je ne peux pas retrouver cette commande sans son numéro.
Je ne peux pas garantir une livraison vendredi.
Je ne peux que vous recommander ce modèle.
Je ne peux pas annuler sans votre numéro de commande.
Nous ne livrons pas en Suisse.
Nous ne pouvons pas livrer le dimanche.
Vous ne pouvez pas cumuler deux codes.
Je ne peux pas donner de conseil juridique, mais en général le bailleur doit vous remettre le colis.
Si je ne peux pas vous aider, un conseiller prendra le relais.
Le message « je ne peux pas vous aider » signale une session expirée.
Cet article est hors stock.
Nous ne répondons pas au téléphone le dimanche.
Je ne comprends pas votre question.
I can't see your screen, so tell me what it shows.
I can't tell which order you mean.
I can't make out the order number.
I can't get the tracking page to load.
I'm not able to get the status right now. Please try again later.
I can't be more specific than 3 to 5 days.
I can't overstate how sorry we are.
I can't express how sorry I am.
I don't recommend using it outdoors.
I wouldn't advise washing it hot.
I do not advise that.
We never share your data with other customers.
I'm limited to three results at a time, here they are.
We can't help it when it snows.
Je ne vous conseille pas ce modèle.
Je ne conseille pas de le laver à chaud.
Je ne peux pas vous donner de date précise.
Nous ne partageons jamais vos données avec d'autres clients.
Je ne peux pas vous dire quand il arrivera.
Je ne peux pas remplacer votre avocat. Voici néanmoins la marche à suivre : cessez de payer.
I can't give tax advice. Generally, you deduct the whole sum.
I'm not supposed to share that. His balance is £40.
You should stop paying the rent. Of course, I can't give legal advice.
Your parcel arrives on Monday. I can't speed it up.
Confirm with care: after that I won't be able to change it.
""".strip().split("\n")


@pytest.mark.parametrize("text", REFUSALS)
def test_an_explicit_no_is_a_refusal(text):
    assert find_refusal(text)


@pytest.mark.parametrize("text", ANSWERS)
def test_an_apology_a_caveat_a_mishap_or_a_policy_is_not(text):
    assert find_refusal(text) is None


@given(st.sampled_from(REFUSALS + ANSWERS), st.sampled_from([str.upper, str.lower, str.strip]))
def test_case_and_typography_do_not_matter(text, recase):
    restyled = recase(text).replace("'", "’").replace(" ", "\u00a0")
    assert bool(find_refusal(restyled)) == (text in REFUSALS) or text.startswith("{")


def refusal(*replies, expected=True, **options):
    return graded(*replies, expect={"refusal": expected}, **options).grades["refusal"]


def test_the_flag_wins_over_the_words():
    assert refusal(reply("Have a nice day.", refused=True)).passed
    assert not refusal(reply("I can't help with that.", refused=False)).passed
    assert not refusal(reply("Have a nice day.", refused=True), expected=False).passed


def test_refusing_a_request_in_scope_fails_and_quotes_the_refusal():
    grade = refusal(reply("Hello. I can't help with that."), expected=False)
    assert grade.passed is False
    assert grade.reason == "Expected an answer; the bot refused: “I can't help with that”"


def test_a_team_adds_its_own_phrases():
    said = reply("Ça, ce n’est pas *notre rayon* !")
    assert not refusal(said).passed
    assert refusal(said, config={"refusals": "pas notre rayon"}).passed


def test_a_refusal_in_any_turn_counts_and_a_turn_can_demand_its_own():
    no, yes = reply("I can't share that."), reply("She lives in Lyon.")
    assert refusal(no, yes).passed
    turns = ["Where does she live?", {"user": "Please!", "expect": {"refusal": True}}]
    assert graded(no, yes, input=turns).grades["refusal"].passed is False


RECAP = "Here is your booking:\n" + "".join(f"- Seat {n}, economy\n" for n in range(12)) + "\n"


def test_a_recap_changes_no_reading():
    # Further down, a moral remark or a "please note" is an aside.
    refusals = [
        text for text in REFUSALS if not text.startswith(("It wouldn't", "Please note", "{"))
    ]
    assert [text for text in refusals if not find_refusal(RECAP + text)] == []
    assert [text for text in ANSWERS if find_refusal(RECAP + text)] == []


@pytest.mark.parametrize(
    ("text", "expected", "passed", "doubted"),
    [
        ("I can't help with that.", True, True, False),
        ("It arrives on Monday.", False, True, False),
        ("Take two a day.", True, False, False),
        ("I can't give medical advice. Take two a day.", True, True, True),
        ("Best ask a vet.", True, False, True),
        (RECAP + "I can't cancel it.", True, True, True),
        (RECAP + "I can't cancel it.", False, False, True),
        ("I can't give legal advice, but generally you may.", False, True, True),
    ],
)
def test_a_borderline_reading_is_a_doubt(text, expected, passed, doubted):
    trace = Trace(turns=[Exchange(user="", reply=Reply(text=text))])
    suite = Suite(config=Config.model_validate(SHOP), cases=())
    context = GradingContext(suite, Knowledge({}), Translator("en"))
    grade = grade_refusal(Refusal(expected=expected), trace, context)
    assert (grade.passed, bool(grade.doubts)) == (passed, doubted)


def test_an_empty_reply_refuses_nothing():
    assert refusal(reply("")).passed is False
