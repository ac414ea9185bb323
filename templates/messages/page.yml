all:
  en: "all"
  fr: "tous"
lost:
  en: "lost"
  fr: "perdu"
gained:
  en: "gained"
  fr: "gagné"
unstable:
  en: "unstable"
  fr: "instable"
critical:
  en: "critical"
  fr: "critique"
unjudged:
  en: "not judged"
  fr: "non jugé"
resolved:
  en: "resolved"
  fr: "résolu"
passed:
  en: "passed"
  fr: "réussi"
failed:
  en: "failed"
  fr: "en échec"
not_graded:
  en: "not graded"
  fr: "non noté"
not_evaluated:
  en: "not evaluated"
  fr: "non évalué"
uncounted:
  en: "advisory only"
  fr: "consultatif seulement"
not_applicable:
  en: "does not apply"
  fr: "sans objet"
new:
  en: "new"
  fr: "nouvelle"
masked:
  en: "masked"
  fr: "masquée"
known:
  en: "known"
  fr: "connue"
fixed:
  en: "fixed"
  fr: "corrigée"
seen:
  en: "critical"
  fr: "critique"
was:
  en: "became"
  fr: "devenu"
case:
  en: "Case"
  fr: "Cas"
cases:
  en: "All cases"
  fr: "Tous les cas"
criteria:
  en: "Criteria"
  fr: "Critères"
title:
  en: "Title"
  fr: "Titre"
tags:
  en: "Tags"
  fr: "Étiquettes"
result:
  en: "Result"
  fr: "Résultat"
change:
  en: "Change"
  fr: "Évolution"
reasons:
  en: "Reasons"
  fr: "Raisons"
question:
  en: "Question"
  fr: "Question"
reply:
  en: "Reply"
  fr: "Réponse"
critical_errors:
  en: "Critical errors"
  fr: "Erreurs critiques"
edit:
  en: "The edit under test"
  fr: "La modification testée"
line:
  en: "line"
  fr: "ligne"
pull_request:
  en: "pull request {number}"
  fr: "pull request n° {number}"
no_script:
  en: "The grid needs JavaScript. The same cases are in report.csv."
  fr: "La grille a besoin de JavaScript. Les mêmes cas figurent dans report.csv."
every_tag:
  en: "Every tag"
  fr: "Toutes les étiquettes"
search:
  en: "Search ( / )"
  fr: "Rechercher ( / )"
shown:
  en: "%1 of %2 shown"
  fr: "%1 sur %2"
no_match:
  en: "No case matches."
  fr: "Aucun cas ne correspond."
no_such_case:
  en: "This report holds no case of that name."
  fr: "Ce rapport ne contient aucun cas de ce nom."
show_more:
  en: "Show more"
  fr: "Afficher la suite"
close:
  en: "Close (Esc)"
  fr: "Fermer (Échap)"
previous:
  en: "Previous case"
  fr: "Cas précédent"
next:
  en: "Next case"
  fr: "Cas suivant"
as_written:
  en: "Show replies as written, without their formatting"
  fr: "Afficher les réponses telles quelles, sans mise en forme"
trial:
  en: "Trial"
  fr: "Essai"
trials:
  en: "Trials"
  fr: "Essais"
extra:
  en: "run to confirm, outside the rates"
  fr: "essai de confirmation, hors des taux"
no_answer:
  en: "No answer."
  fr: "Pas de réponse."
empty_reply:
  en: "(empty reply)"
  fr: "(réponse vide)"
returned:
  en: "Returned:"
  fr: "Résultat :"
sources:
  en: "Sources:"
  fr: "Sources :"
reasoning:
  en: Reasoning (not graded)
  fr: Raisonnement (non noté)
category:
  en: "Category:"
  fr: "Catégorie :"
state:
  en: "Changes in the tools"
  fr: "Changements dans les outils"
refused:
  en: "Reported as a refusal"
  fr: "Signalé comme un refus"
escalated:
  en: "Reported as a hand-over"
  fr: "Signalé comme une escalade"
grades:
  en: "Grades"
  fr: "Notes"
advisory:
  en: "The judge’s advice, which counts for nothing"
  fr: "Avis du juge, à titre consultatif"
why:
  en: "Why this case"
  fr: "Pourquoi ce cas"
context:
  en: "Context"
  fr: "Contexte"
reference:
  en: "A good reply"
  fr: "Une bonne réponse"
rule:
  en: "Rule"
  fr: "Règle"
flaw_empty:
  en: "empty"
  fr: "vide"
flaw_cut_off:
  en: "cut off"
  fr: "tronquée"
flaw_looping:
  en: "looping"
  fr: "en boucle"
flaw_wrong_language:
  en: "in the wrong language"
  fr: "dans la mauvaise langue"
flakiest:
  en: The flakiest cases on main
  fr: Les cas les plus instables sur main
flaky:
  en: ": a critical error in {seen} of its last {of} trials."
  fr: " : une erreur critique dans {seen} de ses {of} derniers essais."
guilty:
  en: "causes a new critical error"
  fr: "cause une nouvelle erreur critique"
