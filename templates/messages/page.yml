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
  en: "{place} causes a new critical error"
  fr: "{place} cause une nouvelle erreur critique"
lines:
  en: "{n:line {first}|lines {first} to {last}}"
  fr: "{n:ligne {first}|lignes {first} à {last}}"
unshown:
  en: "{n} {n:file has|files have} a change that this page cannot show"
  fr: "{n} {n:fichier a|fichiers ont} une modification que cette page ne peut pas montrer"
file_changed:
  en: "was edited. The result does not store its text."
  fr: "a été modifié. Le résultat ne conserve pas son texte."
file_added:
  en: "is new, or newly watched. The result does not store its text."
  fr: "est nouveau, ou nouvellement surveillé. Le résultat ne conserve pas son texte."
file_removed:
  en: "was deleted, or is no longer watched. The result does not store its text."
  fr: "a été supprimé, ou n’est plus surveillé. Le résultat ne conserve pas son texte."
file_same_text:
  en: "was edited, but its stored text shows no difference. Its format or a private value may have changed."
  fr: "a été modifié, mais le texte conservé ne montre aucune différence. Son format ou une valeur privée a pu changer."
file_holdout:
  en: "Holdout cases were edited. Their files are not named."
  fr: "Des cas réservés ont été modifiés. Leurs fichiers ne sont pas nommés."
unlisted:
  en: "Other files, such as code, may have changed too. One of the two results was made by an earlier release of evalbot, which did not list the watched files."
  fr: "D’autres fichiers, du code par exemple, ont pu changer aussi. L’un des deux résultats vient d’une version antérieure d’evalbot, qui ne dressait pas la liste des fichiers surveillés."
clear:
  en: "Clear the filters"
  fr: "Effacer les filtres"
turn:
  en: "Turn"
  fr: "Tour"
no_result:
  en: "No result was reported."
  fr: "Aucun résultat n’a été communiqué."
other_order:
  en: "other order"
  fr: "autre ordre"
other_turn:
  en: "other turn"
  fr: "autre tour"
other_result:
  en: "other result"
  fr: "autre résultat"
see_edit:
  en: "See the edit under test"
  fr: "Voir la modification testée"
see_cause:
  en: "See the change that causes the error: {place}"
  fr: "Voir la modification qui cause l’erreur : {place}"
place:
  en: "Written in"
  fr: "Défini dans"
open_cases:
  en: "Open the {n:case|cases}: "
  fr: "Ouvrir {n:le cas|les cas} : "
