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
  fr: "{n} {n:ligne écrite|lignes écrites} dans {file}. Remplissez `réponse` (oui ou non), `raison` et `par`, puis lancez : evalbot label {result} --import {file}"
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

# Marking code's grades, and mending them.
guard: {en: "guard ({kind})", fr: "garde-fou ({kind})"}
no_alarm: {en: "No alarm.", fr: "Aucune alerte."}
is_pass_right:
  en: "Code PASSED this reply on {check}. {reason}\nIs that right?"
  fr: "Le code a ACCEPTÉ cette réponse sur : {check}. {reason}\nA-t-il raison ?"
is_fail_right:
  en: "Code FAILED this reply on {check}. {reason}\nIs that right?"
  fr: "Le code a REJETÉ cette réponse sur : {check}. {reason}\nA-t-il raison ?"
cited: {en: "Cites:", fr: "Cite :"}
state: {en: "Final state:", fr: "État final :"}
code_disagreements:
  en: "Code's disagreements with people: {n}"
  fr: "Désaccords du code avec les personnes : {n}"
code_figures:
  en: "Code's agreement with people under today's rules, with 95% intervals"
  fr: "Accord du code avec les personnes selon les règles du jour, avec intervalles à 95 %"
all: {en: "all", fr: "ensemble"}
errors:
  en: "missed failures {missed}, false alarms {alarms}"
  fr: "échecs manqués {missed}, fausses alertes {alarms}"
reason: {en: "{name}: {reason}", fr: "{name} : {reason}"}
example_good: {en: "→ Add this reply as a good example.", fr: "→ Ajouter cette réponse comme bon exemple."}
example_bad: {en: "→ Add this reply as a bad example.", fr: "→ Ajouter cette réponse comme mauvais exemple."}
example_debatable:
  en: "→ Add this reply as a debatable example: it fails another check, which nobody marked."
  fr: "→ Ajouter cette réponse comme exemple discutable : elle échoue à un autre contrôle, sans avis."
edit_case:
  en: "→ Accept the wording {phrase} under `{place}`."
  fr: "→ Accepter la formulation {phrase} sous `{place}`."
edit_config:
  en: "→ Add {phrase} under `{place}` in the configuration."
  fr: "→ Ajouter {phrase} sous `{place}` dans la configuration."
masked:
  en: "Masking hid what was graded, so this grade is the one that was marked. A contact that anyone may be told goes under `public`."
  fr: "Le masquage a caché ce qui était noté : cette note reste celle du jour de l’avis. Un contact public se déclare sous `public`."
marks_to_arbitrate:
  en: "For arbitration, outside the figures: {n}. Run `evalbot label --grades RESULT --arbitrate`."
  fr: "À arbitrer, hors des chiffres : {n}. Lancez `evalbot label --grades RÉSULTAT --arbitrate`."
obsolete_marks:
  en: "Left out: {n} {n:mark|marks} whose case or criterion has changed or is gone."
  fr: "Hors des chiffres : {n} avis dont le cas ou le critère a changé ou disparu."
to_apply:
  en: "To make the changes marked →, run: evalbot calibrate --apply"
  fr: "Pour faire les changements marqués →, lancez : evalbot calibrate --apply"
applied:
  en: "Made {n} {n:addition|additions} to {files}. Read the diff, then run: evalbot lint"
  fr: "{n} {n:ajout fait|ajouts faits} dans {files}. Relisez le diff, puis lancez : evalbot lint"
nothing_to_apply: {en: "There is nothing to apply.", fr: "Il n’y a rien à appliquer."}

# `evalbot try`.
resolved: {en: "Resolved.", fr: "Résolu."}
unresolved: {en: "Not resolved.", fr: "Non résolu."}
critical:
  en: "Critical error, {kind}: {reason}"
  fr: "Erreur critique, {kind} : {reason}"
assumed_no_calls:
  en: "Assumed: no tool was called. To report calls or sources, give the bot's JSON, with `text`, `calls` and `sources`."
  fr: "Hypothèse : aucun outil n’a été appelé. Pour indiquer des appels ou des sources, donnez le JSON du bot, avec `text`, `calls` et `sources`."
assumed_one_reply:
  en: "Assumed: this reply stands for the whole conversation, so earlier turns' own checks do not apply. Give one reply for each turn to try them."
  fr: "Hypothèse : cette réponse vaut pour toute la conversation, sans les contrôles propres aux tours précédents. Donnez une réponse par tour pour les essayer."

# The second opinion's calibration.
second_opinion:
  en: "Second opinion, on the marked grades where a rule is in doubt"
  fr: "Second avis, sur les notes étiquetées où une règle doute"
no_doubt:
  en: "No marked grade is in doubt, so the second opinion was not tried. Run `evalbot label --grades RESULT`."
  fr: "Aucune note étiquetée ne fait doute : le second avis n’a pas été éprouvé. Lancez `evalbot label --grades RÉSULTAT`."

# The spreadsheet's columns. Sheets come back under these names, so they never change.
header:
  en: "id,case,sources,conversation,question,answer,reason,by"
  fr: "id,cas,sources,conversation,question,réponse,raison,par"

# Mistakes, and the files of labels.
not_a_sheet:
  en: "This is not a spreadsheet's name."
  fr: "Ce nom n’est pas celui d’une feuille de calcul."
not_a_sheet_fix:
  en: "End its name with one of: {suffixes}."
  fr: "Terminez-le par l’une de ces extensions : {suffixes}."
exists:
  en: "This file already exists."
  fr: "Ce fichier existe déjà."
exists_fix:
  en: "It may hold someone's answers: choose another name, or delete it."
  fr: "Il contient peut-être les avis de quelqu’un : choisissez un autre nom, ou supprimez-le."
no_column:
  en: "No row names the columns `id` and `answer`."
  fr: "Aucune ligne ne nomme les colonnes `id` et `réponse`."
no_column_fix:
  en: "Put the header back."
  fr: "Remettez la ligne d’en-tête."
unknown_id:
  en: "No reply has the id `{id}`."
  fr: "Aucune réponse n’a l’identifiant `{id}`."
unknown_id_fix:
  en: "Give the result that was exported."
  fr: "Indiquez le résultat qui a été exporté."
not_an_answer:
  en: "`{text}` is not an answer."
  fr: "`{text}` n’est ni oui ni non."
not_an_answer_fix:
  en: "Write yes or no, or nothing."
  fr: "Écrivez oui ou non, ou laissez la cellule vide."
nameless:
  en: "This answer has no name."
  fr: "Cet avis n’est pas signé."
nameless_fix:
  en: "Fill the column `by`, or pass --by NAME."
  fr: "Remplissez la colonne `par`, ou ajoutez `--by NOM`."
contradicted:
  en: "{by} gave the other answer on row {row}."
  fr: "{by} a donné l’avis contraire à la ligne {row}."
contradicted_fix:
  en: "Keep only one."
  fr: "N’en gardez qu’un."
export_and_import:
  en: "--export and --import cannot be used together."
  fr: "`--export` et `--import` ne peuvent pas s’employer ensemble."
no_question:
  en: "No case has a question for the judge."
  fr: "Aucun cas n’a de question pour le juge."
no_question_fix:
  en: "Add `judge:` under a criterion of a case, or pass --grades to mark code's grades."
  fr: "Ajoutez `judge:` sous un critère d’un cas, ou ajoutez `--grades` pour vérifier les notes du code."
no_reply_to_mark:
  en: "This result holds no reply to the cases as they are now."
  fr: "Ce résultat ne contient aucune réponse aux cas tels qu’ils sont aujourd’hui."
no_reply_to_label:
  en: "This result holds no reply to the cases that have questions for the judge."
  fr: "Ce résultat ne contient aucune réponse aux cas qui ont des questions pour le juge."
run_again:
  en: "Run `evalbot run` again."
  fr: "Relancez `evalbot run`."
run_again_or_holdout:
  en: "Run `evalbot run` again, or pass --holdout."
  fr: "Relancez `evalbot run`, ou ajoutez `--holdout`."
no_name:
  en: "A label needs a name."
  fr: "Un avis doit porter un nom."
no_name_fix:
  en: "Pass --by NAME."
  fr: "Ajoutez `--by NOM`."
not_a_choice:
  en: "`{text}` is not y, n, s or q."
  fr: "`{text}` n’est ni o, ni n, ni p, ni q."
not_a_choice_fix:
  en: "Give two lines for each reply: the answer, then the reason, which may be empty."
  fr: "Donnez deux lignes par réponse : votre avis, puis sa raison, qui peut rester vide."
stdin:
  en: "standard input"
  fr: "entrée standard"
no_judge:
  en: "No judge is configured."
  fr: "Aucun juge n’est configuré."
no_judge_fix:
  en: "Add `judge`, with its `type` and `model`, or run `evalbot label --grades RESULT`."
  fr: "Ajoutez `judge`, avec `type` et `model`, ou lancez `evalbot label --grades RÉSULTAT`."
unsettled:
  en: "No reply has a settled label for the questions that the cases ask."
  fr: "Aucune réponse n’a reçu d’avis tranché sur les questions que posent les cas."
unsettled_fix:
  en: "Run `evalbot label RESULT`."
  fr: "Lancez `evalbot label RÉSULTAT`."
unsettled_arbitrate:
  en: "Run `evalbot label RESULT` with --arbitrate."
  fr: "Lancez `evalbot label RÉSULTAT --arbitrate`."
labels_file:
  en: "# People's answers to the judge's questions: `evalbot label` adds them, `evalbot calibrate` reads\n# them. A person's later answer about a reply replaces their earlier one."
  fr: "# Les avis des personnes sur les questions du juge : `evalbot label` les ajoute, `evalbot calibrate`\n# les lit. Le dernier avis d’une personne sur une réponse remplace son avis précédent."
marks_file:
  en: "# People's marks on code's grades: `evalbot label --grades` adds them, `evalbot calibrate` reads\n# them. `answer` is whether the reply should pass; `passed` is what code said that day."
  fr: "# Les avis des personnes sur les notes du code : `evalbot label --grades` les ajoute,\n# `evalbot calibrate` les lit. `answer` dit si la réponse doit être acceptée ; `passed` est ce que\n# le code en disait ce jour-là."
yes_or_no:
  en: "write yes or no"
  fr: "écrivez oui ou non"
one_thing:
  en: "give each item one of `user`, `assistant` and `tool`"
  fr: "donnez à chaque élément une seule des clés `user`, `assistant` et `tool`"
cannot_append:
  en: "Labels cannot be added at the end of this file."
  fr: "Impossible d’ajouter des avis à la fin de ce fichier."
not_a_list:
  en: "This is not a list of labels."
  fr: "Ceci n’est pas une liste d’avis."
start_each:
  en: "Start each label with `- ` at the left margin."
  fr: "Commencez chaque avis par `- `, en début de ligne."
bad_example:
  en: "An example of `{case}` is not a reply: {cause}"
  fr: "Un exemple de `{case}` n’est pas une réponse : {cause}"
turns:
  en: "The case `{case}` has {n} {n:turn|turns}."
  fr: "Le cas `{case}` compte {n} {n:tour|tours}."
turns_with_answers:
  en: "The case `{case}` has {n} {n:turn|turns}, with the answers that these replies ask for."
  fr: "Le cas `{case}` compte {n} {n:tour|tours}, avec les précisions que ces réponses demandent au client."
turns_fix:
  en: "Give a list with one reply for each."
  fr: "Donnez une réponse pour chaque tour."
