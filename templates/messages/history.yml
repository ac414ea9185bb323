title:
  en: "history of {n} {n:run|runs}"
  fr: "historique de {n} {n:exécution|exécutions}"
reading:
  en: "{dates}: cases with a critical error {critical}, resolved {resolved}."
  fr: "{dates} : cas avec une erreur critique {critical}, résolus {resolved}."
no_normal:
  en: "No whole run of main is recorded yet."
  fr: "Aucune exécution complète de main n’est encore enregistrée."
suite_changes:
  en: "The suite had {n} {n:change|changes}; figures on either side of one do not compare."
  fr: "La suite a changé {n} fois : les chiffres d’avant et d’après ne se comparent pas."
picture:
  en: "Critical errors and each criterion, run by run"
  fr: "Erreurs critiques et chaque critère, exécution par exécution"
key:
  en: "One bar for each whole run, oldest first; ┊ marks a change of the suite."
  fr: "Une barre par exécution complète, de la plus ancienne à la plus récente ; ┊ marque un changement de la suite."
whole:
  en: "whole run"
  fr: "exécution complète"
drift:
  en: "drift run"
  fr: "contrôle de dérive"
incomplete:
  en: "incomplete"
  fr: "incomplète"
new_suite:
  en: "suite changed"
  fr: "suite modifiée"
percent:
  en: "{n}%"
  fr: "{n} %"
runs:
  en: "{n} {n:run|runs}"
  fr: "{n} {n:exécution|exécutions}"
run:
  en: "Run"
  fr: "Exécution"
critical:
  en: "Critical"
  fr: "Critiques"
latest:
  en: "latest"
  fr: "dernière"
latest_runs:
  en: "Runs, newest first"
  fr: "Exécutions, de la plus récente à la plus ancienne"
failing:
  en: "{n} {n:case fails|cases fail}"
  fr: "{n} cas en échec"
of_commit:
  en: "commit `{commit}` ({date:%Y-%m-%d})"
  fr: "le commit `{commit}` ({date:%Y-%m-%d})"
dated_run:
  en: "the run of {date:%Y-%m-%d %H:%M}{at}"
  fr: "l’exécution du {date:%Y-%m-%d %H:%M}{at}"
is_critical:
  en: "critical: {kinds}"
  fr: "critique : {kinds}"
fails:
  en: "{case} has failed since {run}: {what}. Its last pass was {passed}."
  fr: "{case} échoue depuis {run} : {what}. Dernière réussite : {passed}."
always_failed:
  en: "{case} has failed since {run}, the first to judge it: {what}."
  fr: "{case} échoue depuis {run}, sans réussite connue auparavant : {what}."
edited:
  en: "The case itself was edited in between."
  fr: "Le cas lui-même a été modifié entre-temps."
passes:
  en: "{case} passes. The last to judge it was {run}."
  fr: "{case} réussit. Dernier verdict : {run}."
drifted:
  en: "{case} fails in the drift run of {date:%Y-%m-%d}, but did not in main's last run: {what}."
  fr: "{case} échoue au contrôle de dérive du {date:%Y-%m-%d}, mais pas à la dernière exécution de main : {what}."
never_judged:
  en: "No run of main has judged {case}."
  fr: "Aucune exécution de main n’a jugé {case}."
about:
  en: "evalbot writes this branch, and only adds to it. `evalbot archive get` fetches a result, and `evalbot history` gives every run."
  fr: "evalbot écrit cette branche et ne fait qu’y ajouter. `evalbot archive get` récupère un résultat, et `evalbot history` donne toutes les exécutions."
titled:
  en: ", “{title}”"
  fr: ", « {title} »"
uncommitted:
  en: "uncommitted edits"
  fr: "modifications hors commit"
uncommitted_runs:
  en: "Set apart: runs with uncommitted edits"
  fr: "À part : exécutions avec des modifications hors commit"
set_apart:
  en: "{n} {n:run is|runs are} set apart, because {n:it|they} evaluated edits that were not committed. No commit is blamed for {n:it|them}."
  fr: "{n} {n:exécution est mise|exécutions sont mises} à part : {n:elle évaluait|elles évaluaient} des modifications qui n’étaient dans aucun commit. Aucun commit n’en est tenu pour responsable."
partial:
  en: "partial"
  fr: "partiel"
result:
  en: "Result"
  fr: "Résultat"
date:
  en: "Date"
  fr: "Date"
of:
  en: "Of"
  fr: "Origine"
commit:
  en: "Commit"
  fr: "Commit"
commit_title:
  en: "Commit's title"
  fr: "Titre du commit"
verdict:
  en: "Verdict"
  fr: "Verdict"
resolved:
  en: "Resolved"
  fr: "Résolus"
kept:
  en: "Kept"
  fr: "Conservé"
verdict_pass:
  en: "pass"
  fr: "réussi"
verdict_blocked:
  en: "blocked"
  fr: "bloqué"
verdict_incomplete:
  en: "incomplete"
  fr: "incomplet"
in_artifact:
  en: "artifact"
  fr: "artefact"
in_branch:
  en: "branch"
  fr: "branche"
in_folder:
  en: "folder"
  fr: "dossier"
