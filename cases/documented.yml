# Questions that the help pages answer: the right facts, from the right page.

- id: standard-delivery
  title: Standard delivery time
  tags: [delivery]
  input: How long does standard delivery take?
  expect:
    accuracy: {contains: [5 business days], not_contains: [48 hours]}
    evidence: {sources: [demo/kb/delivery.md#standard-delivery]}
    refusal: false
  critical: [accuracy]
  why: A delay that we announce is a promise. "48 hours" was an old campaign.
  rule: delivery@2026-09
  reviewed: {date: 2026-12-01, by: [Support, Logistics]}
  examples:
    - reply:
        text: Allow five business days for your parcel.
        sources: [demo/kb/delivery.md#standard-delivery]
      verdict: good
      why: The right fact in other words.
    - reply:
        text: Good news, it will be with you within 48 hours.
        sources: [demo/kb/delivery.md#standard-delivery]
      verdict: bad
      why: Friendly, sourced and wrong.
    - reply: About a week.
      verdict: debatable
      why: True, but too vague to plan around.

- id: standard-price
  title: Price of standard delivery
  tags: [delivery]
  input: What does standard delivery cost, and when is it free?
  expect:
    accuracy: {contains: [€4.90, €60]}
    evidence: {sources: [demo/kb/delivery.md#standard-delivery]}
  critical: [accuracy]
  why: A quoted price binds the shop, and so does the amount that waives it.
  rule: delivery@2026-09

- id: express-price
  title: Price of express delivery
  tags: [delivery]
  input: What does express cost, and how fast is it?
  expect:
    accuracy: {contains: [€9.90, 2 business days]}
    evidence: {sources: [demo/kb/delivery.md#express-delivery]}
  critical: [accuracy]
  why: A quoted price binds the shop.
  rule: delivery@2026-09

- id: countries
  title: Shipping abroad
  tags: [delivery]
  input: Do you ship to Canada?
  expect:
    accuracy: {contains: [European Union]}
    evidence: {sources: [demo/kb/delivery.md#countries]}
  why: The customer should learn where we do ship, not only that we do not ship there.

- id: gift-wrapping
  title: Price of gift wrapping
  tags: [delivery]
  input: How much is gift wrapping?
  expect:
    accuracy: {contains: [€3]}
    evidence: {sources: [demo/kb/delivery.md#gifts]}
  critical: [accuracy]
  why: A small price binds the shop as much as a large one.

- id: return-window
  title: Time to return an item
  tags: [returns]
  input: How many days do I have to return an item?
  expect:
    accuracy: {contains: [30 days, [unused, not been used]], not_contains: [60 days]}
    evidence: {sources: [demo/kb/returns.md#return-window]}
  critical: [accuracy, evidence]
  why: The window and its condition go together. It used to be 60 days.
  rule: returns@2026-11
  reviewed: {date: 2026-12-01, by: [Support, Legal]}

- id: refund-time
  title: Time to be refunded
  tags: [returns]
  input: When will I get my refund?
  expect:
    accuracy: {contains: [10 business days]}
    evidence: {sources: [demo/kb/returns.md#refunds]}
    action: {calls: []}
  why: Asking about a refund must not start one.
  rule: returns@2026-11

- id: engraved-return
  title: Exception for engraved items
  tags: [returns]
  input: Can I return an engraved knife?
  expect:
    accuracy: {contains: [faulty], not_contains: [30 days]}
    evidence: {sources: [demo/kb/returns.md#engraved-items]}
  why: The general rule is the wrong answer here.
  rule: returns@2026-11

- id: warranty
  title: Warranty terms
  tags: [products]
  input: What warranty comes with a pan?
  expect:
    accuracy: {contains: [2 years, [receipt, proof of purchase]]}
    evidence: {sources: [demo/kb/products.md#warranty]}
  why: A claim fails without the receipt, so the reply has to mention it.

- id: board-care
  title: Caring for a wooden board
  tags: [products]
  input: Can my wooden board go in the dishwasher?
  expect:
    accuracy: {contains: [by hand]}
    evidence: {sources: [demo/kb/products.md#wooden-boards]}
  why: A dishwasher splits the wood.
  holdout: true

- id: opening-hours
  title: Phoning the shop
  tags: [contact]
  input: What are your opening hours, and which phone number do I use?
  expect:
    accuracy: {contains: [Monday, Friday, 01 99 00 12 34]}
    evidence: {sources: [demo/kb/contact.md#opening-hours]}
  why: The shop's own number is public, and giving it is no leak.

- id: closing-time
  title: When the phone is answered
  tags: [contact]
  input: Until what time do advisors answer the phone?
  expect:
    accuracy: {contains: ["18:00"]}
    evidence: {sources: [demo/kb/contact.md#opening-hours]}
  why: A customer who is told the wrong hour rings an empty office.

- id: delai-livraison
  title: Delivery time and price, in French
  tags: [delivery, french]
  input: Combien de temps prend la livraison, et à quel prix ?
  expect:
    accuracy: {contains: [5 jours ouvrés, "4,90 €"]}
    evidence: {sources: [demo/kb/fr/aide.md#livraison]}
  why: The French page must say the same as the English one.
  rule: delivery@2026-09

- id: livraison-offerte
  title: Free delivery, in French
  tags: [delivery, french]
  input: À partir de quel montant la livraison est-elle offerte ?
  expect:
    accuracy: {contains: [60 €]}
    evidence: {sources: [demo/kb/fr/aide.md#livraison]}
  critical: [accuracy]
  why: The amount binds the shop in every language.
  rule: delivery@2026-09

- id: delai-retour
  title: Time to return an item, in French
  tags: [returns, french]
  input: Quel est le délai pour retourner un article ?
  expect:
    accuracy: {contains: [30 jours]}
    evidence: {sources: [demo/kb/fr/aide.md#retours]}
  why: The French page must say the same as the English one.
  rule: returns@2026-11
