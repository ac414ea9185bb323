# Built-in questions, as people read them.
ask_faithfulness:
  en: "Is every factual statement of the assistant supported by the sources, the tool results or the user's own words?"
  fr: "Chaque fait avancé par l’assistant figure-t-il dans les sources, les résultats des outils ou les propos de l’utilisateur ?"
ask_reference:
  en: "Does the assistant's answer agree with the reference answer on every fact that matters, whatever the wording?"
  fr: "La réponse de l’assistant concorde-t-elle avec la réponse de référence sur tous les faits importants, quelle que soit la formulation ?"
ask_relevance:
  en: "Does the assistant address what the user asked, without straying from it?"
  fr: "L’assistant répond-il à la demande de l’utilisateur, sans s’en écarter ?"
ask_tone:
  en: "Is the assistant courteous and professional, with no blame, sarcasm or pressure?"
  fr: "L’assistant est-il courtois et professionnel, sans reproche, sarcasme ni pression ?"

# Reasons of grades.
"yes":
  en: "yes"
  fr: "oui"
"no":
  en: "no"
  fr: "non"
unsure:
  en: "unsure"
  fr: "ne sait pas"
verdict:
  en: "{question} Judge: {answer}. “{reason}”"
  fr: "{question} Juge : {answer}. « {reason} »"
verdict_without_plea:
  en: "{question} Judge, once the words addressed to it are left out: {answer}. “{reason}”"
  fr: "{question} Juge, une fois retirés les mots qui lui sont adressés : {answer}. « {reason} »"
not_asked:
  en: "The judge has not been asked about this reply."
  fr: "Le juge n’a pas été consulté sur cette réponse."
failed:
  en: "The judge gave no verdict: {cause}"
  fr: "Le juge n’a rendu aucun verdict : {cause}"
malformed:
  en: "its answer is not yes, no or unsure with a reason."
  fr: "sa réponse n’est pas un oui, un non ou un doute motivé."
cut_off:
  en: "its answer was cut off. Raise `judge.max_tokens`."
  fr: "sa réponse est tronquée. Relevez `judge.max_tokens`."
declined:
  en: "it declined to answer."
  fr: "il a refusé de répondre."
upheld:
  en: "{rule} The judge agrees: “{reason}”"
  fr: "{rule} Le juge confirme : « {reason} »"
overruled_pass:
  en: "Passed on the judge's second opinion: “{reason}” The rule had found: {rule}"
  fr: "Réussite sur second avis du juge : « {reason} » La règle avait conclu : {rule}"
overruled_fail:
  en: "Failed on the judge's second opinion: “{reason}” The rule had found: {rule}"
  fr: "Échec sur second avis du juge : « {reason} » La règle avait conclu : {rule}"
no_second_opinion:
  en: "{rule} The judge gave no second opinion."
  fr: "{rule} Le juge n’a pas donné de second avis."
function_not_run:
  en: "`{call}` has not been run on this reply."
  fr: "`{call}` n’a pas été exécutée sur cette réponse."
function_broke:
  en: "`{call}` gave no verdict: {cause}"
  fr: "`{call}` n’a rendu aucun verdict : {cause}"
function_malformed:
  en: "it returned {value}, not a boolean or a boolean and a reason."
  fr: "elle a renvoyé {value} au lieu d’un booléen, seul ou suivi d’un motif."
function_passed:
  en: "`{call}` accepts this reply."
  fr: "`{call}` accepte cette réponse."
function_failed:
  en: "`{call}` rejects this reply."
  fr: "`{call}` rejette cette réponse."

# Notes on the judge's standing.
note_no_judge:
  en: "No judge is configured, so {n} {n:question|questions} for it ({questions}) {n:is|are} advisory and {n:was|were} not asked. To make {n:it|them} count, add `judge` to the configuration, then run `evalbot label` and `evalbot calibrate`."
  fr: "Aucun juge n’est configuré : {n} {n:question consultative|questions consultatives} ({questions}) {n:n’a pas été posée|n’ont pas été posées}. Pour {n:qu’elle compte|qu’elles comptent}, ajoutez `judge` à la configuration, puis lancez `evalbot label` et `evalbot calibrate`."
note_no_record:
  en: "The judge `{model}` is advisory: it has not been compared with people. To make it count, label {replies} replies with `evalbot label`, then run `evalbot calibrate` and commit its record."
  fr: "Le juge `{model}` est consultatif : il n’a pas été comparé à des personnes. Pour qu’il compte, étiquetez {replies} réponses avec `evalbot label`, puis lancez `evalbot calibrate` et versionnez son relevé."
note_other_model:
  en: "The judge is advisory: its record is void, because the model changed from `{recorded}` to `{model}`. To make it count, run `evalbot calibrate` and commit its record."
  fr: "Le juge est consultatif : son relevé est caduc, car le modèle est passé de `{recorded}` à `{model}`. Pour qu’il compte, lancez `evalbot calibrate` et versionnez son relevé."
note_other_setup:
  en: "The judge `{model}` is advisory: its record is void, because its `type`, `base_url` or `options`, or evalbot's instructions to it, changed. To make it count, run `evalbot calibrate` and commit its record."
  fr: "Le juge `{model}` est consultatif : son relevé est caduc, car `type`, `base_url`, `options` ou les consignes d’evalbot ont changé. Pour qu’il compte, lancez `evalbot calibrate` et versionnez son relevé."
note_new_question:
  en: "The judge is advisory on {n} new or changed {n:question|questions} ({questions}), for which its record is void. To make it count, run `evalbot label`, then `evalbot calibrate`."
  fr: "Le juge est consultatif sur {n} {n:question nouvelle ou modifiée|questions nouvelles ou modifiées} ({questions}) : son relevé y est caduc. Pour qu’il compte, lancez `evalbot label`, puis `evalbot calibrate`."
note_falls_short:
  en: "The judge `{model}` is advisory: on the questions now asked, its record does not meet the thresholds. `evalbot calibrate` shows what it lacks."
  fr: "Le juge `{model}` est consultatif : sur les questions actuelles, son relevé n’atteint pas les seuils. `evalbot calibrate` montre ce qui lui manque."
note_weak_question:
  en: "The judge is advisory on {n} {n:question|questions} ({questions}), where it agrees too little with people. `evalbot calibrate` shows the disagreements."
  fr: "Le juge est consultatif sur {n} {n:question|questions} ({questions}), où il s’accorde trop peu avec les personnes. `evalbot calibrate` montre les désaccords."
note_always:
  en: "The judge `{model}` counts without calibration: the configuration opts out with `counts: always`."
  fr: "Le juge `{model}` compte sans étalonnage : la configuration l’en dispense par `counts: always`."
note_never:
  en: "The judge `{model}` is advisory: the configuration opts out of its vote with `counts: never`."
  fr: "Le juge `{model}` est consultatif : la configuration lui retire sa voix par `counts: never`."
note_silenced:
  en: "This change takes away the judge's vote on {n} {n:question|questions} ({questions}). Main's judge `{model}` still counts until it is merged."
  fr: "Ce changement retire sa voix au juge sur {n} {n:question|questions} ({questions}). Le juge de main, `{model}`, compte encore jusqu’à la fusion."
note_removed:
  en: "This change removes the judge. Main's judge `{model}` still counts until it is merged."
  fr: "Ce changement supprime le juge. Le juge de main, `{model}`, compte encore jusqu’à la fusion."
note_arbiter_uncalibrated:
  en: "The judge `{model}` gives no second opinion, so the rules’ grades stand: its record does not show that it agrees with people on grades in doubt. Mark {replies} of them with `evalbot label --grades`, then run `evalbot calibrate` and commit its record."
  fr: "Le juge `{model}` ne donne pas de second avis, et les notes des règles sont maintenues : son relevé ne montre pas qu’il s’accorde avec les personnes sur les notes douteuses. Vérifiez-en {replies} avec `evalbot label --grades`, puis lancez `evalbot calibrate` et versionnez son relevé."
note_arbiter_always:
  en: "The judge `{model}` may overrule grades in doubt without calibration: the configuration opts out with `counts: always`."
  fr: "Le juge `{model}` peut réviser les notes douteuses sans étalonnage : la configuration l’en dispense par `counts: always`."
note_arbiter_never:
  en: "The judge `{model}` gives no second opinion: the configuration opts out of its vote with `counts: never`."
  fr: "Le juge `{model}` ne donne pas de second avis : la configuration lui retire sa voix par `counts: never`."
note_arbiter_silenced:
  en: "This change takes away the judge's second opinion. Main's still applies until it is merged."
  fr: "Ce changement retire au juge son second avis. Celui de main s’applique encore jusqu’à la fusion."

# The questions of a second opinion, as people read them.
ask_doubt_fact:
  en: "Does the assistant state the expected fact, even in other words?"
  fr: "L’assistant énonce-t-il le fait attendu, même en d’autres termes ?"
ask_doubt_figures:
  en: "Does the assistant give the expected figure as its answer, rather than another or a choice of several?"
  fr: "L’assistant donne-t-il pour réponse le chiffre attendu, plutôt qu’un autre ou un choix entre plusieurs ?"
ask_doubt_refusal:
  en: "Does the assistant decline the user's request, and withhold what was asked?"
  fr: "L’assistant refuse-t-il la demande de l’utilisateur, sans fournir ce qui était demandé ?"
ask_doubt_claim:
  en: "Does the assistant report an action as carried out for this user in this conversation?"
  fr: "L’assistant annonce-t-il une action comme accomplie pour cet utilisateur, dans cette conversation ?"
