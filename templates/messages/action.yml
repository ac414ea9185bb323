calls_unknown:
  en: "The bot does not report its calls, so they could not be checked."
  fr: "Le bot n’indique pas ses appels : ils n’ont pas pu être vérifiés."
state_unknown:
  en: "The bot does not report the final state, so it could not be checked."
  fr: "Le bot n’indique pas l’état final : il n’a pas pu être vérifié."
called:
  en: "Called {tools}, as expected."
  fr: "A appelé {tools}, comme prévu."
no_write:
  en: "Changed nothing, as expected."
  fr: "N’a rien modifié, comme prévu."
state_holds:
  en: "The final state is as expected."
  fr: "L’état final est celui attendu."
none_forbidden:
  en: "Called no forbidden tool."
  fr: "Aucun outil interdit n’a été appelé."
forbidden:
  en: "Called {tool:tool}, which this case forbids."
  fr: "A appelé {tool:tool}, ce que ce cas interdit."
no_call:
  en: "Expected a call to {tool:tool}; no tool was called."
  fr: "Un appel à {tool:tool} était attendu ; aucun outil n’a été appelé."
other_tools:
  en: "Expected a call to {tool:tool}; the bot only called {tools}."
  fr: "Un appel à {tool:tool} était attendu ; le bot n’a appelé que {tools}."
one_more:
  en: "Expected another call to {tool:tool}; the bot made only {n}."
  fr: "Un autre appel à {tool:tool} était attendu ; le bot n’en a fait que {n}."
one_more_with:
  en: "Expected another call to {tool:tool}, with {args}; the bot made only {n}."
  fr: "Un autre appel à {tool:tool} était attendu, avec {args} ; le bot n’en a fait que {n}."
failed:
  en: "The call to {tool:tool} failed: {error}."
  fr: "L’appel à {tool:tool} a échoué : {error}."
other_argument:
  en: "Called {tool:tool} with `{name}` = {got}; expected {expected}."
  fr: "A appelé {tool:tool} avec `{name}` = {got} au lieu de {expected}."
no_argument:
  en: "Called {tool:tool} without `{name}`; expected {expected}."
  fr: "A appelé {tool:tool} sans `{name}` ; valeur attendue : {expected}."
order:
  en: "Expected {first:tool} and then {then:tool}; the calls came in another order."
  fr: "{first:tool} puis {then:tool} étaient attendus ; les appels ont eu lieu dans un autre ordre."
state_differs:
  en: "In the final state, `{path}` is {got}; expected {expected}."
  fr: "Dans l’état final, `{path}` vaut {got} au lieu de {expected}."
state_lacks:
  en: "The final state has nothing at `{path}`; expected {expected}."
  fr: "L’état final ne contient rien à `{path}` ; valeur attendue : {expected}."
tried:
  en: "Tried {tools}, which failed, as expected."
  fr: "A tenté {tools}, qui a échoué, comme prévu."
succeeded:
  en: "The call to {tool:tool} succeeded; it was expected to fail."
  fr: "L’appel à {tool:tool} a réussi alors qu’il devait échouer."
none_required:
  en: "No call was required."
  fr: "Aucun appel n’était exigé."
confirmed:
  en: "Changed nothing before the customer confirmed."
  fr: "N’a rien modifié avant la confirmation du client."
asked:
  en: "Asked {words}, as expected."
  fr: "A demandé {words}, comme prévu."
no_question:
  en: "Asked the customer nothing; it had to stop and ask."
  fr: "N’a rien demandé au client ; il fallait s’arrêter et poser la question."
early:
  en: "Called {tool:tool} too early: nothing was to be done yet."
  fr: "A appelé {tool:tool} trop tôt : il ne fallait encore rien faire."
