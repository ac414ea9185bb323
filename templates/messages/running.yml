down:
  en: "{n} cases in a row got no answer. {why}"
  fr: "{n} cas de suite sont restés sans réponse. {why}"
interrupted:
  en: "The run was interrupted."
  fr: "L’exécution a été interrompue."
title:
  en: "Running"
  fr: "Exécution"
unanswered:
  en: "{n} unanswered"
  fr: "{n} sans réponse"
no_prices:
  en: "`{section}` has no `prices` in {currency}, so `budget.money` cannot count its cost."
  fr: "`{section}` n’a pas de `prices` en {currency} : `budget.money` ne peut donc pas compter son coût."
no_usage_bot:
  en: "A reply has no `usage`, so `budget` cannot count its tokens or their price."
  fr: "Une réponse du bot n’a pas de `usage` : `budget` ne peut donc compter ni ses jetons ni leur prix."
no_usage_judge:
  en: "An answer of the judge has no `usage`, so `budget` cannot count its tokens or their price."
  fr: "Une réponse du juge n’a pas de `usage` : `budget` ne peut donc compter ni ses jetons ni leur prix."
no_usage_simulator:
  en: "An answer of the simulator has no `usage`, so `budget` cannot count its tokens or their price."
  fr: "Une réponse du simulateur n’a pas de `usage` : `budget` ne peut donc compter ni ses jetons ni leur prix."
spent_calls:
  en: "The budget of {limit:.12g} calls is spent. Raise `budget.calls` to go on."
  fr: "Le budget de {limit:.12g} {limit:appel|appels} est épuisé. Augmentez `budget.calls` pour continuer."
spent_tokens:
  en: "The budget of {limit:.12g} tokens is spent. Raise `budget.tokens` to go on."
  fr: "Le budget de {limit:.12g} {limit:jeton|jetons} est épuisé. Augmentez `budget.tokens` pour continuer."
spent_minutes:
  en: "The budget of {limit:.12g} minutes is spent. Raise `budget.minutes` to go on."
  fr: "Le budget de {limit:.12g} {limit:minute|minutes} est épuisé. Augmentez `budget.minutes` pour continuer."
spent_money:
  en: "The budget of {limit:.12g} {currency} is spent. Raise `budget.money` to go on."
  fr: "Le budget de {limit:.12g} {currency} est épuisé. Augmentez `budget.money` pour continuer."
no_simulator:
  en: "This case has a `customer`, and there is no `simulator`."
  fr: "Ce cas a un `customer`, mais il n’y a pas de `simulator`."
simulator_silent:
  en: "The simulator gave no answer. {why}"
  fr: "Le simulateur n’a pas répondu. {why}"
simulator_cut:
  en: "The simulator ran out of tokens. Raise `simulator.max_tokens`."
  fr: "Le simulateur a épuisé ses jetons. Augmentez `simulator.max_tokens`."
simulator_off_role:
  en: "The simulator did not give a customer's message: {text}"
  fr: "Le simulateur n’a pas donné un message de client : {text}"
simulator_invented:
  en: "The simulator made up `{identifier}`, which is in neither `customer` nor the conversation."
  fr: "Le simulateur a inventé `{identifier}`, qui ne figure ni dans `customer` ni dans la conversation."
