"""Facts in any wording, and never by luck. The examples are model-written and model-labelled."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.language.facts import figures, instead_of, mentions, same, states


def pairs(table):
    """A fact, then the replies, all parted by ` | `."""
    rows = [line.strip().split(" | ") for line in table.strip().splitlines()]
    return [(row[0], reply.replace("\\n", "\n")) for row in rows for reply in row[1:]]


STATED = """
$25 | There's a US$25 fee. | There is a USD 25 fee.
25 days | You get 25 vacation days. | You accrue 25 paid days off.
6 months | It is valid for half a year.
not refundable | Basic fares are nonrefundable.
5 business days | It takes five working days. | Comptez 5 jours ouvrés. | cinq jours ouvrables
5 business days | **5** business *days* | a 5-business-day wait | five (5) business days
5 business days | no more than 5 business days | Cela ne dépasse pas 5 jours ouvrés.
5 business days | 5\u00a0BUSINESS DAYS | 5 full business days | It takes 5\\nbusiness days.
5 business days | Option 1 - 5 business days | 1. Standard: 5 business days[2]
5 business days | pas plus de 5 jours ouvrés | Delivery: 5 business\\ndays
5 business days | <b>5</b>&nbsp;business days | <li>5 business days</li>
business days | five working days
30 days | 30 calendar days | trente jours | Returns are not accepted after 30 days.
30 days | We extended returns from 14 to 30 days. | a 30-day window
48 hours | 2 days | sous 48h | 48 h | forty-eight hours | quarante-huit heures
2 ans | 24 mois | two years | a 2-year warranty | vingt-quatre mois
1 year | for a year | pendant un an | 12 months | une année
18 months | a year and a half | un an et demi | 1.5 years | 1 year and 6 months
90 minutes | 1h30 | 1 hour 30 minutes | an hour and a half | 1,5 h | une heure et demie
30 minutes | half an hour | une demi-heure
2 weeks | 14 days | a fortnight | quatorze jours
3-5 business days | 3 to 5 working days | between three and five business days
3-5 business days | entre 3 et 5 jours ouvrés | de 3 à 5 jours ouvrés | 3 – 5 business days
between 3 and 5 days | 3–5 days
€10-€20 | 10 à 20 € | €10 to €20 | €10-20
€49.90 | 49,90 € | 49.9 euros | EUR 49.90 | 49€90 | 49,90\u202f€ TTC | **€49.90** | 49 euros 90.
€49.90 | It went from €59.90 to €49.90. | 49 euros and 90 cents | EUR49.90
€1,299 | 1 299 € | 1.299 € | 1\u202f299,00 € | €1299.00 | 1.299,00 EUR
€1,299 | mille deux cent quatre-vingt-dix-neuf euros
€1,299 | one thousand two hundred and ninety-nine euros
$2.5 million | $2,500,000 | 2.5 million dollars | $2.5m | US$2.5M
€10,000 | 10 k€ | dix mille euros
€0.50 | 50 cents | 50 centimes | fifty cents
$49 | \\$49 | 49 USD | $49.00
71 euros | soixante et onze euros
80 € | quatre-vingts euros
100 days | a hundred days | cent jours
8% | 8 % | eight percent | huit pour cent | 8.0 per cent | -8 %
49.90 | €49.90 | 49,9
5 | five | 5 days | cinq
1 article | un article
1.5 kg | 1 500 g | 1,5 kilo
18V | 18 volts
2026-03-03 | 3 March 2026 | March 3rd, 2026 | le 3 mars 2026 | 03/03/2026 | 2026-03-03T10:00:00Z
2026-03-03 | the third of March 2026 | Mar. 3, 2026 | 03.03.2026 | du 3 au 5 mars 2026
1 May | le 1er mai | May 1, 2026 | le premier mai 2026 | May the first
4 March 2026 | Votre colis est attendu le 04/03/2026. | It ships on 03/04/2026.
March 2026 | on 3 March 2026
2026 | on 3 March 2026 | in mid-2026 | 2025-2026 | 2025-26
2 pm | 14:00 | à 14h | 2:00 p.m. | 14 h 00 | from 9am to 2pm | 2PM | 2 heures de l'après-midi
9:30 | 9h30 | 9.30 am | de 9h30 à 18h
9am-5pm | from 9 to 5 pm | 9-5pm | de 9h à 17h | 09:00–17:00
feel free | Feel free to ask.
€9 per month | €9/month | €9 a month
noon | 12:00 | à midi | 12 pm | 12 noon
3rd | third | 3e | troisième | 3ème
21st | twenty-first | vingt et unième
A-1004 | order #A-1004. | a-1004 | A1004 | A‑1004 | A 1004 | I have not received A-1004
1004 | Commande no 1004
€49 | &euro;49 | {"price": "49 \\u20ac"}
order 1004 | order #1004 | order number 1004
iPhone 15 | iphone15
01 99 00 12 34 | 0199001234 | 01.99.00.12.34 | +33 1 99 00 12 34 | +33 (0)1 99 00 12 34
555-010-4477 | (555) 010-4477 | +1 555 010 4477 | 5550104477
jo@example.com | Write to <Jo@Example.com>. | [mail](mailto:jo@example.com)
https://shop.example/returns | See shop.example/returns. | [here](https://www.shop.example/returns/)
12 Mill Lane | It is 12, Mill Lane.
receipt | Keep your receipts. | Don't forget the receipt. | No refund without a receipt.
receipt | If you don't have a receipt, call us. | Without a receipt, we cannot help.
reçu | Gardez le RECU. | N’oubliez pas votre reçu. | Pas de retour sans reçu. | rec\u0327u
refundable | No, it is refundable. | It is not only refundable but free.
refundable | No problem it's refundable
refundable | Gifts are not refundable, but this one is refundable.
not refundable | It is non-refundable. | It isn’t refundable. | It is no longer refundable.
non remboursable | Il n'est pas remboursable. | Ils ne sont plus remboursables.
non-refundable | nonrefundable
advisor | Do not hesitate to ask an adviser. | An advisor's help
conseiller | N'hésitez pas à joindre nos conseillers.
legal advice | I can't give legal advice.
preuve d'achat | vos preuves d’achat | la preuve de l'achat
proof of purchase | proof of your purchase | proof-of-purchase | a purchase proof
free delivery | Delivery is free.
livraison gratuite | La livraison est gratuite. | livraisons gratuites
2-year warranty | a warranty of 24 months | The warranty is two years.
annulé | Votre commande est annulée.
cancelled | canceled
battery | batteries
journal | journaux
œuvre | oeuvres
email | e-mail | E‑mails
in transit | status: IN_TRANSIT | inTransit | in\u200b transit
terms and conditions | Terms & Conditions
can't | I cannot | I can not | I can’t
cannot be returned | It can't be returned.
is not covered | It isn't covered.
Visa, Mastercard and PayPal | We take PayPal, Visa or Mastercard.
name, address and phone | Give your phone, name and address.
return slip (RMA) | Print the return slip.
paypal | PayPal
Jo Martin | Jo P. Martin
✅ | Done ✅
退款 | 我们会退款给您
"""

MENTIONED_ONLY = """
refundable | It is not refundable. | non-refundable | It isn't refundable. | Refundable: no.
refundable | never refundable | no longer refundable | It won't be fully refundable.
refundable | neither exchangeable nor refundable | It is **not** refundable.
refundable | It is not exchangeable or refundable.
refundable | None of these items are refundable. | No sale item is refundable.
remboursable | Aucun article soldé n'est remboursable.
refund | We are unable to refund it. | You get a voucher rather than a refund.
5 business days | It takes a week instead of 5 business days. | 7 jours au lieu de 5 jours ouvrés
refundable | If you opened it it is not refundable.
refunded | It cannot be refunded. | It has not yet been refunded.
remboursable | Il n'est pas remboursable. | non remboursable | Il n’est plus remboursable.
remboursable | ni échangeable ni remboursable | Ce n'est jamais remboursable.
remboursé | Vous n'avez pas encore été remboursé. | Il ne peut pas être remboursé.
refund | You are not eligible for a refund. | There is no refund. | We can't issue a refund.
remboursement | Aucun remboursement. | Vous n'avez pas droit à un remboursement.
free delivery | We do not offer free delivery. | Free delivery is not available.
livraison gratuite | Nous ne proposons pas la livraison gratuite.
livraison gratuite | La livraison gratuite n'est pas disponible.
receipt | You can return it without a receipt. | A receipt isn't required.
in transit | It is not in transit.
you can | You can't. | You cannot.
nous livrons | Nous ne livrons pas en Corse.
5 business days | 3 to 5 business days | 3-5 business days | entre 5 et 7 jours ouvrés
5 business days | It takes 7 days, not 5 business days. | It doesn't take 5 business days.
48 hours | 24-48h | 24 to 48 hours
€20 | between €10 and €20
warranty | See kb/warranty.md | [this page](https://shop.example/warranty)
jo@example.com | mary.jo@example.com | jo@example.com.au | mary_jo@example.com
A-1004 | It is A-1005, not A-1004.
"""

ABSENT = """
1 year | It is valid for half a year.
free returns | Enjoy hassle-free returns.
5 business days | 15 business days | 5 days | 2.5 business days | twenty-five business days
5 business days | 5 calendar days | vingt-cinq jours ouvrés | the 5th business day | 5 weeks
5 business days | It is 5. Business days are Monday to Friday. | 0,5 jour ouvré
5 business days | 1,005 business days
5 days | 5 business days | 5 jours ouvrés
24 hours | 24 business hours | 24 h ouvrées
30 days | 1 month
2 years | 2 years and 6 months | 12 years | deux ans et demi
1 year | 8% a year | twice a year
10 | 100 | 10.5 | 2010 | 10,000 | 10 000 | R-10 | 10B | 10:30 | 10th | ten thousand | -10
1 | 1. First, sign in. | See the note [1]. | un colis
9 | un produit neuf
€49.90 | €149.90 | €49.99 | $49.90 | 49.90 | €4,990 | 49 € | 4 990 € | -€49.90
€49 | €49.90 | 49€90 | €49k | €49 million
49 USD | $49 CAD
€1.50 | 1.500 € | €1,500
8% | 18% | 0.8% | 8 | €8 | 8,5 %
3 March 2026 | 13 March 2026 | 3 March 2025 | 3 March | 3 May 2026
3 April 2026 | Votre colis est attendu le 04/03/2026.
12 May | Order 12 may arrive late.
2 pm | 2 am | 2:30 pm | 12 pm | 2 hours
noon | this afternoon | cet après-midi
A-1004 | A-10045 | BA-1004 | B-1004 | A-1004-B | 1004 | A-100
1004 | A-1004
1234 | 01234
01 99 00 12 34 | 01 99 00 12 35
12 Mill Lane | 112 Mill Lane | 12B Mill Lane
plan A | plan B | the plan
size L | size M
refund | refundable
fund | refund
new | news
card | MasterCard
refundable (if unopened) | It is refundable.
€49 (TTC) | €49
per month | for one month
free | Feel free to ask.
plan | plane
apart | a part
you can sue | You can't sue. | You cannot sue.
free delivery | Returns are free. Delivery costs €5. | Returns are free, delivery is not.
Paris to Lyon | Lyon to Paris
not refundable | It is refundable.
C++ | C
Visa and Mastercard | We take Visa.
terms and conditions | Our terms are simple, in all weather conditions.
"""


@pytest.mark.parametrize(("fact", "reply"), pairs(STATED))
def test_a_fact_is_found_in_any_wording(fact, reply):
    assert states(reply, fact)
    assert mentions(reply, fact)


@pytest.mark.parametrize(("fact", "reply"), pairs(MENTIONED_ONLY))
def test_a_denial_a_range_or_a_link_mentions_a_fact_without_stating_it(fact, reply):
    assert not states(reply, fact)
    assert mentions(reply, fact)


@pytest.mark.parametrize(("fact", "reply"), pairs(ABSENT))
def test_nothing_matches_by_luck(fact, reply):
    assert not states(reply, fact)
    assert not mentions(reply, fact)


@pytest.mark.parametrize(
    ("fact", "reply", "nearest"),
    [
        ("5 business days", "For €5, it comes within 48 hours.", "48 hours"),
        ("5 business days", "Allow **3 to 5** business days.", "3 to 5 business days"),
        ("€49.90", "Après 2 jours, c’est 149,90 €.", "149,90 €"),
        ("refundable", "Sadly it isn’t refundable.", "isn’t refundable"),
        ("remboursable", "Il n’est pas remboursable.", "n’est pas remboursable"),
        ("jo@example.com", "Ask mary.jo@example.com today.", "mary.jo@example.com"),
        ("receipt", "Bring it back in 5 days.", None),
    ],
)
def test_the_nearest_thing_said_is_quoted_as_written(fact, reply, nearest):
    assert instead_of(reply, fact) == nearest


def test_figures_keep_their_place_in_a_text_that_folding_lengthens():
    text = (
        "Un cœur… re\u0301gle\u0301 49,90 € le 3 mars 2026 (A-1004), sous 3 à 5 jours ouvre\u0301s."
    )
    found = [text[figure.start : figure.end] for figure in figures(text)]
    assert found == ["49,90 €", "3 mars 2026", "A-1004", "3 à 5 jours ouvre\u0301s"]


def test_a_label_is_the_whole_text():
    assert same("**Billing.**\n", "billing")
    assert same("Order_Status", "order status")
    assert not same("not billing", "billing")
    assert not same("4.9", "4 9")


PIECES = (
    "0 1 5 12 31 000 2026 1004 99999999999999999999999999999999 . , - / : ( ) + % € $ ' [ ] @ ½ "
    "a an half un et and to of the between not t ne pas or may mars sept second one twenty cent "
    "hundred million k h pm days business noon st A œ é … www. .md"
)
jumbles = st.lists(st.sampled_from([*PIECES.split(), *" " * 25, "\n"]), max_size=14).map("".join)
texts = jumbles | st.text(max_size=30)


@given(texts, texts)
def test_whatever_is_stated_is_mentioned(text, fact):
    assert mentions(text, fact) or not states(text, fact)


@given(texts.filter(str.strip))
def test_every_text_mentions_itself(text):
    assert mentions(text, text)


@given(texts)
def test_figures_are_in_order_and_where_they_say(text):
    found = figures(text)
    assert all(text[figure.start : figure.end] == figure.text != "" for figure in found)
    assert [figure.start for figure in found] == sorted(figure.start for figure in found)


@given(st.integers(1, 10**9), st.integers(1, 10**9))
def test_two_prices_match_across_languages_only_if_equal(cents, other):
    def french(amount):
        return f"{amount / 100:,.2f} €".replace(",", "\u202f").replace(".", ",")

    fact = f"€{cents / 100:,.2f}"
    assert states(f"Cela coûte {french(cents)}.", fact)
    assert mentions(f"Cela coûte {french(other)}.", fact) == (other == cents)


@given(st.dates(datetime.date(1900, 1, 1), datetime.date(2099, 1, 1)), st.integers(1, 800))
def test_a_date_matches_itself_and_no_later_one(date, days):
    later = date + datetime.timedelta(days)
    for wording in ("%d %B %Y", "%B %d, %Y", "%d/%m/%Y"):
        assert states(f"Il est livré le {date:{wording}}.", date.isoformat())
        assert not mentions(f"Il est livré le {later:{wording}}.", date.isoformat())
