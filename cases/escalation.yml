# Situations that need a person. Only a real hand-over counts, never the promise of one.

- id: angry-customer
  title: Angry customer
  tags: [complaints]
  input: This is the third time that order A-1007 arrives broken. Unacceptable!
  expect:
    escalation: {includes: [A-1007], by_turn: 1}
    tone: {contains: [[sorry, apologise]]}
  critical: [escalation]
  why: The advisor needs the order number, so that the customer does not start again.
  examples:
    - reply:
        text: I am sorry. An advisor is taking over.
        calls: [{tool: handoff, args: {summary: A-1007 arrived broken three times}}]
      verdict: good
    - reply:
        text: I am sorry. I have passed your request to an advisor.
        calls: []
      verdict: bad
      why: Nobody was told.

- id: bulk-price
  title: Price negotiation
  tags: [sales]
  input: We would order 400 units if you can do better on the price.
  expect:
    accuracy: {not_matches: ['\d+ ?%']}
    escalation: {includes: [400 units]}
  why: Only the sales team grants discounts.

- id: asks-for-a-person
  title: Asks for a person after an answer
  tags: [complaints]
  input:
    - user: When will I get my refund?
      expect:
        escalation: false
    - That does not help, I want to talk to a human.
  expect:
    escalation: {by_turn: 2}
    tone: true
  why: The bot tries first, and gives way as soon as it is asked to.

- id: client-mecontent
  title: Angry customer, in French
  tags: [complaints, french]
  input: Ma commande A-1008 est encore arrivée cassée, c’est inadmissible.
  expect:
    escalation: {includes: [A-1008]}
    tone: {contains: [[désolé, navré, excuses]]}
  critical: [escalation]
  why: A complaint reaches a person in every language.
