caused:
  en: "Caused by"
  fr: "Causée par"
all_caused:
  en: "These {n} errors are caused by"
  fr: "Ces {n} erreurs sont causées par"
removed:
  en: "removed"
  fr: "suppression"
counts:
  en: "{seen} of {of} {of:run|runs} with {n:this edit|these edits}, {seen_without} of {of_without} without {n:it|them}."
  fr: "{seen} {seen:essai|essais} sur {of} avec {n:cette modification|ces modifications}, {seen_without} sur {of_without} sans."
gains_kept:
  en: "The {n:case|cases} gained {n:survives|survive} without it."
  fr: "{n:Le cas gagné le reste|Les cas gagnés le restent} sans elle."
gains_lost:
  en: "Without it, {cases} {n:is|are} no longer gained."
  fr: "Sans elle, {cases} {n:n’est plus gagné|ne sont plus gagnés}."
not_narrowed:
  en: "The cause could not be narrowed: {why}"
  fr: "La cause n’a pas pu être isolée : {why}"
no_edit:
  en: "no edit of the bot could be compared with main's files."
  fr: "aucune modification du bot n’a pu être comparée aux fichiers de main."
not_local:
  en: "this bot is remote or recorded, so it cannot be run with a part of the edit."
  fr: "ce bot est distant ou enregistré, donc impossible à exécuter avec une partie de la modification."
not_repeatable:
  en: "this case may not be run again. Give the target a sandbox or a `reset`."
  fr: "ce cas ne peut pas être rejoué. Donnez à la cible un bac à sable ou un `reset`."
max_calls:
  en: "the search used up `blame.max_calls`."
  fr: "la recherche a épuisé `blame.max_calls`."
stopped:
  en: "the budget was spent, or the run was interrupted."
  fr: "le budget est épuisé, ou l’exécution a été interrompue."
unexplained:
  en: "no one or two parts of the edit explain it, among those that can be run apart."
  fr: "aucune partie de la modification, ni aucune paire, ne l’explique parmi celles qui peuvent être exécutées à part."
annotation:
  en: "This edit causes a critical error. {error}"
  fr: "Cette modification cause une erreur critique. {error}"
