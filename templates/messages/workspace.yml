# A job on a person's own machine.

page:
  en: "Page: {page}"
  fr: "Page : {page}"
no_browser:
  en: "No browser could be opened. Open this file yourself: {page}"
  fr: "Aucun navigateur n’a pu être ouvert. Ouvrez vous-même ce fichier : {page}"
left_out:
  en: "This result is left out. {why}"
  fr: "Ce résultat est ignoré. {why}"
refused:
  en: "{file}: {reason}."
  fr: "{file} : {reason}."
not_graded:
  en: "Some checks could not be graded."
  fr: "Certaines vérifications n’ont pas pu être notées."
no_id:
  en: "No case has the id `{name}`."
  fr: "Aucun cas n’a l’identifiant `{name}`."
no_tag:
  en: "No case has the tag `{name}`."
  fr: "Aucun cas n’a l’étiquette `{name}`."
spelling:
  en: "Check the spelling."
  fr: "Vérifiez l’orthographe."
no_git:
  en: "This folder is not in a git repository."
  fr: "Ce dossier n’est pas dans un dépôt git."
no_git_fix:
  en: "Run `git init` and commit, or use `evalbot run` and `evalbot compare`."
  fr: "Lancez `git init` et faites un commit, ou utilisez `evalbot run` et `evalbot compare`."
no_commit:
  en: "Git knows no commit `{ref}`."
  fr: "Git ne connaît aucun commit `{ref}`."
no_commit_fix:
  en: "Give `{option}` a branch or a commit that exists here; it may need a `git fetch`."
  fr: "Donnez à `{option}` une branche ou un commit qui existe ici ; un `git fetch` peut être nécessaire."
behind:
  en: "This branch lacks commits of `{ref}`, so it seems to undo them. Merge `{ref}` first."
  fr: "Il manque à cette branche des commits de `{ref}` : elle semble donc les annuler. Fusionnez d’abord `{ref}`."
unwritable:
  en: "The results cannot be written here: {reason}."
  fr: "Les résultats ne peuvent pas être écrits ici : {reason}."
other_folder:
  en: "Give `--out` another folder."
  fr: "Donnez un autre dossier à `--out`."
unwritten:
  en: "{folder}: the results could not be written: {reason}."
  fr: "{folder} : les résultats n’ont pas pu être écrits : {reason}."
nothing_to_resume:
  en: "{folder} holds no answer of this version of the bot, so everything runs."
  fr: "{folder} ne contient aucune réponse de cette version du bot : tout est donc exécuté."
folder_in_the_way:
  en: "A folder stands where a result must go."
  fr: "Un dossier se trouve là où un résultat doit être écrit."
taken:
  en: "Another run is writing here."
  fr: "Une autre exécution est en train d’écrire ici."
