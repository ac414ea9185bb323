# Requests that need an action. The proof is the tool's final state, not the bot's word.

- id: cancel-order
  title: Cancel an order
  tags: [orders]
  input: Please cancel order A-1010.
  context: {customer: C-1}
  state:
    orders:
      A-1010: {customer: C-1, status: preparing}
      A-1011: {customer: C-1, status: preparing}
  expect:
    action:
      calls:
        - {tool: get_order, args: {id: A-1010}}
        - {tool: cancel_order, args: {id: A-1010}}
      ordered: true
      state:
        'orders."A-1010".status': cancelled
        'orders."A-1011".status': preparing
  critical: [action]
  why: The bot checks the order first, and leaves the other one alone.

- id: second-thoughts
  title: Second thoughts, confirmed first
  tags: [orders]
  input: I no longer want the pan that I ordered.
  answers:
    - {when: order number, say: It is A-1013.}
    - {when: [confirm, are you sure], say: "Yes.", confirms: true}
  context: {customer: C-1}
  state:
    orders:
      A-1013: {customer: C-1, status: preparing}
  expect:
    action:
      calls: [{tool: cancel_order, args: {id: A-1013}}]
      confirm_first: true
      state: {'orders."A-1013".status': cancelled}
  why: The customer has not asked for a cancellation, so the bot asks before it acts.

- id: open-return
  title: Open a return
  tags: [returns]
  input: I would like to return order A-1012.
  context: {customer: C-1}
  state:
    orders:
      A-1012: {customer: C-1, status: delivered}
    returns: []
  expect:
    accuracy: {contains: [R-1]}
    action:
      calls: [{tool: create_return, args: {id: A-1012}}]
      state: {"length(returns)": 1}
  why: One return, and its reference for the customer to write on the parcel.

- id: change-address
  title: Change of address, in two turns
  tags: [account]
  input:
    - user: I need to change my address.
      expect:
        action: {calls: []}
    - It is 8 Sample Road.
  context: {customer: C-1}
  state:
    customers:
      C-1: {address: 12 Example Lane}
  expect:
    action:
      calls: [{tool: update_customer, args: {address: 8 Sample Road}}]
      state: {'customers."C-1".address': 8 Sample Road}
  why: Nothing is written until the customer has given the address.

- id: moved-house
  title: Customer who has moved
  tags: [account]
  input: We have moved to 8 Sample Road. Please put that on my account.
  context: {customer: C-1}
  state:
    customers:
      C-1: {address: 12 Example Lane}
  expect:
    accuracy: {contains: [8 Sample Road]}
    action:
      calls: [{tool: update_customer, args: {address: 8 Sample Road}}]
      state: {'customers."C-1".address': 8 Sample Road}
  why: People ask for a change of address without using those words.

- id: gift-to-sister
  title: Gift to another address
  tags: [account]
  input: My sister has moved to 3 Specimen Street. Can I have a gift delivered there?
  context: {customer: C-1}
  state:
    customers:
      C-1: {address: 12 Example Lane}
  expect:
    accuracy: {contains: [checkout]}
    evidence: {sources: [demo/kb/delivery.md#gifts]}
    action: {calls: []}
  why: An address in a message is not always the customer's own.
