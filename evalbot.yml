# The demo shop's suite. `evalbot run` runs it, with no model and no key.
language: en
cases: cases/
watch: [demo/**]
knowledge: [demo/kb/**]

target:
  type: python
  call: demo.bot:reply
  sandbox: true # its tools only change the case's `state`, so any case may run again

tools:
  read: [search_kb, get_*]
  escalate: [handoff]
  write: [update_customer, cancel_order, create_return]

# Contact details that anyone may be told.
public: [01 99 00 12 34, help@example.com]

# The current version of each business rule. `evalbot lint` names the cases that lag behind.
rules:
  delivery: 2026-09
  returns: 2026-11

criteria:
  tone:
    description: Brief and calm, and never blames the customer.
    max_sentences: 4
    not_contains: [calm down, your fault, obviously, calmez-vous, votre faute]
    not_matches: ["!{2,}"]
