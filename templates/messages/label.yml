# The dialogue and the spreadsheet of `evalbot label`.
start:
  en: "Labelling as {name}. Each answer is saved at once to {file}."
  fr: "Vous étiquetez sous le nom de {name}. Chaque avis est aussitôt enregistré dans {file}."
source:
  en: "Source {name}:"
  fr: "Source {name} :"
context:
  en: "Context:"
  fr: "Contexte :"
reference:
  en: "Reference answer:"
  fr: "Réponse de référence :"
user:
  en: "User:"
  fr: "Utilisateur :"
assistant:
  en: "Assistant:"
  fr: "Assistant :"
tool:
  en: "Tool:"
  fr: "Outil :"
same_reply:
  en: "The same reply, another question."
  fr: "Même réponse, autre question."
last_reply_only:
  en: "{question} (About the last reply only.)"
  fr: "{question} (Sur la dernière réponse seulement.)"
choices:
  en: "[y]es, [n]o, [s]kip, [q]uit:"
  fr: "[o]ui, [n]on, [p]asser, [q]uitter :"
why:
  en: "Why? (Enter for no reason)"
  fr: "Pourquoi ? (Entrée pour passer)"
answered:
  en: "{who}: {answer}. {reason}"
  fr: "{who} : {answer}. {reason}"
no_verdict:
  en: "no verdict"
  fr: "aucun verdict"
no_terminal:
  en: "There is no terminal to answer in. Use `--export FILE.xlsx`, then `--import FILE.xlsx`."
  fr: "Aucun terminal pour répondre. Utilisez `--export FICHIER.xlsx`, puis `--import FICHIER.xlsx`."
nothing_left:
  en: "This result has no reply left for you to label."
  fr: "Ce résultat n’a plus de réponse à vous faire étiqueter."
no_dispute:
  en: "People differ on no reply."
  fr: "Aucune réponse n’attend d’arbitrage."
exported:
  en: "Wrote {n} {n:row|rows} to {file}. Fill `answer` (yes or no), `reason` and `by`, then run: evalbot label {result} --import {file}"
  fr: "{n} {n:ligne écrite|lignes écrites} dans {file}. Remplissez `answer` (oui ou non), `reason` et `by`, puis lancez : evalbot label {result} --import {file}"
saved:
  en: "Saved {n} {n:label|labels}. {file} now settles {replies} {replies:reply|replies}. Next: evalbot calibrate"
  fr: "{n} {n:avis enregistré|avis enregistrés}. {file} couvre désormais {replies} {replies:réponse|réponses}. Ensuite : evalbot calibrate"
disputed:
  en: "People differ on {n} {n:reply|replies} ({cases}). Ask a third person to label, or use `--arbitrate`."
  fr: "Les avis divergent sur {n} {n:réponse|réponses} ({cases}). Faites étiqueter une troisième personne, ou utilisez `--arbitrate`."

# The report of `evalbot calibrate`.
asking:
  en: "Asking `{model}` {n} {n:question|questions}…"
  fr: "Envoi de {n} {n:question|questions} à `{model}`…"
disagreements:
  en: "Disagreements: {n}"
  fr: "Désaccords : {n}"
missed_failure:
  en: "Missed failure"
  fr: "Échec manqué"
false_alarm:
  en: "False alarm"
  fr: "Fausse alerte"
ungraded:
  en: "Not graded"
  fr: "Non noté"
dispute:
  en: "People differ"
  fr: "Avis partagés"
judge:
  en: "Judge"
  fr: "Juge"
example:
  en: "The case's example"
  fr: "Exemple du cas"
held_out:
  en: "Held out: counted, but not shown."
  fr: "Cas réservé : compté, mais non affiché."
to_arbitrate:
  en: "For arbitration, outside the figures: {n}. Run `evalbot label RESULT --arbitrate`."
  fr: "À arbitrer, hors des chiffres : {n}. Lancez `evalbot label RÉSULTAT --arbitrate`."
figures:
  en: "`{model}` against people, with 95% intervals"
  fr: "`{model}` face aux personnes, avec intervalles à 95 %"
replies:
  en: "Labelled replies"
  fr: "Réponses étiquetées"
missed_failures:
  en: "Missed failures"
  fr: "Échecs manqués"
false_alarms:
  en: "False alarms"
  fr: "Fausses alertes"
not_graded:
  en: "Not graded"
  fr: "Non notées"
agreement:
  en: "Agreement"
  fr: "Accord"
kappa:
  en: "Cohen's kappa"
  fr: "Kappa de Cohen"
needs_replies:
  en: "at least {limit}"
  fr: "au moins {limit}"
needs_missed_failures:
  en: "at most {share}%"
  fr: "au plus {share} %"
needs_false_alarms:
  en: "at most {share}%"
  fr: "au plus {share} %"
needs_not_graded:
  en: "at most {share}%"
  fr: "au plus {share} %"
needs_agreement:
  en: "at least {share}%"
  fr: "au moins {share} %"
needs_kappa:
  en: "at least {limit}"
  fr: "au moins {limit}"
both_verdicts:
  en: "The labels must hold both passes and failures, and both yes and no."
  fr: "Les étiquettes doivent comporter des réussites et des échecs, des oui et des non."
rate:
  en: "{count}/{of}, {share}% ({low} to {high})"
  fr: "{count}/{of}, {share} % ({low} à {high})"
interval:
  en: "{value} ({low} to {high})"
  fr: "{value} ({low} à {high})"
people:
  en: "People with each other: agreement {rate}, kappa {kappa}."
  fr: "Les personnes entre elles : accord {rate}, kappa {kappa}."
one_person:
  en: "No reply was labelled by two people, so their agreement is unknown."
  fr: "Aucune réponse n’a été étiquetée par deux personnes : leur accord est inconnu."
obsolete:
  en: "Left out: {n} labelled {n:reply|replies} whose question no case asks any more."
  fr: "Hors des chiffres : {n} {n:réponse étiquetée|réponses étiquetées} dont la question n’est plus posée."
set_aside:
  en: "Left out: {n} {n:example that is|examples that are} debatable, or bad for a reason that code may explain."
  fr: "Hors des chiffres : {n} {n:exemple discutable|exemples discutables}, ou mauvais pour un motif qui peut relever du code."
cost:
  en: "Cost: {n} {n:call|calls}, {tokens} tokens{money}."
  fr: "Coût : {n} {n:appel|appels}, {tokens} jetons{money}."
counts:
  en: "The judge counts."
  fr: "Le juge compte."
counts_in_part:
  en: "The judge counts, but stays advisory on:"
  fr: "Le juge compte, mais reste consultatif sur :"
new_question:
  en: "no labelled reply"
  fr: "aucune réponse étiquetée"
weak_question:
  en: "too weak here: agreement {count}/{of}"
  fr: "trop faible ici : accord {count}/{of}"
advisory:
  en: "The judge stays advisory: see ✗ above. Label more replies, sharpen the questions or try another model."
  fr: "Le juge reste consultatif : voyez les ✗ ci-dessus. Étiquetez plus de réponses, précisez les questions ou essayez un autre modèle."
recorded:
  en: "Wrote {file}. Commit it with the labels."
  fr: "Relevé écrit dans {file}. Versionnez-le avec les étiquettes."
no_record:
  en: "No record was written. The judge gave no verdict on {n} of {of}: {cause}"
  fr: "Aucun relevé n’a été écrit. Le juge n’a rendu aucun verdict {n} fois sur {of} : {cause}"
