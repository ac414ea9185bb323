# One case in full.

title:
  en: "{case}: {standing}"
  fr: "{case} : {standing}"
place:
  en: "The case is written in {place}."
  fr: "Le cas est écrit dans {place}."
why:
  en: "Why this case: {why}"
  fr: "Pourquoi ce cas : {why}"
context:
  en: "Context: {context}"
  fr: "Contexte : {context}"
from:
  en: "This is the result {result}, of {date}."
  fr: "Voici le résultat {result}, du {date}."
earlier:
  en: "It is an earlier result: the latest one, {latest}, does not hold this case."
  fr: "C’est un résultat antérieur : le plus récent, {latest}, ne contient pas ce cas."
own_main:
  en: "Main's conversation comes from the same result."
  fr: "La conversation de main vient du même résultat."
main_from:
  en: "Main's conversation comes from another result, {result}."
  fr: "La conversation de main vient d’un autre résultat, {result}."
main_not_run:
  en: "There is no conversation of main: this result has none for this case."
  fr: "Il n’y a aucune conversation de main : ce résultat n’en a pas pour ce cas."
no_main:
  en: "There is no conversation of main for this case. `evalbot check --case {case}` makes one."
  fr: "Il n’y a aucune conversation de main pour ce cas. `evalbot check --case {case}` en produit une."
head:
  en: "This version"
  fr: "Cette version"
base:
  en: "Main"
  fr: "Main"
same:
  en: "Main said and did exactly the same, and has the same grades."
  fr: "Main a dit et fait exactement la même chose, et obtient les mêmes notes."
not_run:
  en: "No trial of this case took place."
  fr: "Aucun essai de ce cas n’a eu lieu."
trials_alike:
  en: "There were {n} trials, all with the same grades. Here is a typical one."
  fr: "Il y a eu {n} essais, tous avec les mêmes notes. En voici un, typique."
trials_differ:
  en: "There were {n} trials, and their grades differ. Here is a typical one, then one for each other outcome."
  fr: "Il y a eu {n} essais, et leurs notes diffèrent. En voici un, typique, puis un pour chaque autre issue."
trial:
  en: "Trial {number}: {n} of {of} ended this way"
  fr: "Essai {number} : {n} sur {of} {n:s’est terminé|se sont terminés} ainsi"
user:
  en: "Turn {number}: the user"
  fr: "Tour {number} : l’utilisateur"
bot:
  en: "Turn {number}: the bot"
  fr: "Tour {number} : le bot"
call:
  en: "The bot calls {tool}"
  fr: "Le bot appelle {tool}"
returned:
  en: "→ {result}"
  fr: "→ {result}"
failed:
  en: "✗ The call failed: {error}"
  fr: "✗ L’appel a échoué : {error}"
no_result:
  en: "(no result was reported)"
  fr: "(aucun résultat n’a été rapporté)"
unread:
  en: "What evalbot could not read, and may be an action"
  fr: "Ce qu’evalbot n’a pas pu lire, et qui est peut-être une action"
fault:
  en: "No answer came"
  fr: "Aucune réponse n’est venue"
nothing:
  en: "(nothing)"
  fr: "(rien)"
flaws:
  en: "A reply is {flaws}."
  fr: "Une réponse est {flaws}."
holdout:
  en: "`{case}` is a holdout case: it is counted, and never shown."
  fr: "`{case}` est un cas réservé (`holdout`) : il est compté, et jamais montré."
no_results:
  en: "There is no result to show."
  fr: "Il n’y a aucun résultat à montrer."
no_results_fix:
  en: "`evalbot run` makes one. If you used `--out`, give that folder after the case's id."
  fr: "`evalbot run` en produit un. Si vous avez utilisé `--out`, indiquez ce dossier après l’identifiant du cas."
no_case:
  en: "No result was found for a case `{case}`."
  fr: "Aucun résultat n’a été trouvé pour un cas `{case}`."
run_it:
  en: "If the suite has this case, `evalbot run --case {case}` runs it."
  fr: "Si la suite contient ce cas, `evalbot run --case {case}` l’exécute."
