# `evalbot add`.

added:
  en: "Wrote {n} {n:draft|drafts} to {file}: {ids}"
  fr: "{n} {n:brouillon écrit|brouillons écrits} dans {file} : {ids}"
already:
  en: "Skipped {ids}: the suite already holds {n:this conversation|these conversations}."
  fr: "{n:Ignoré|Ignorés} : {ids}, déjà dans la suite."
replaced:
  en: "Replaced {n} personal {n:value|values}. A name or a street in free text can go unseen: read the draft before you commit it."
  fr: "{n} {n:donnée personnelle remplacée|données personnelles remplacées}. Un nom ou une rue peut échapper à la détection : relisez le brouillon avant de le publier."
unlisted:
  en: "The suite does not read this file yet: add {file} to `cases` in {config}."
  fr: "La suite ne lit pas encore ce fichier : ajoutez {file} à `cases` dans {config}."
reread:
  en: "Next: read its turns and its `expect`, remove `draft`, and run `evalbot lint`."
  fr: "Ensuite : relisez ses tours et son `expect`, retirez `draft` et lancez `evalbot lint`."
annotate:
  en: "Next: write its `expect`, mark the example good or bad, remove `draft`, and run `evalbot lint`."
  fr: "Ensuite : écrivez son `expect`, notez l’exemple `good` ou `bad`, retirez `draft` et lancez `evalbot lint`."
what_it_said:
  en: "What the bot replied."
  fr: "Ce que le bot a répondu."

bad_id:
  en: "`--id` takes an id that is free, for a single conversation."
  fr: "`--id` demande un identifiant libre, et une seule conversation."
whole_suite:
  en: "This result holds a whole suite."
  fr: "Ce résultat contient toute une suite."
no_trace:
  en: "No trace of `{id}` is here."
  fr: "Ce résultat ne contient aucun essai de `{id}`."
choose_case:
  en: "Choose one with `--case`: {ids}"
  fr: "Choisissez un cas avec `--case` : {ids}"
no_trial:
  en: "`{id}` has no trial {n}."
  fr: "`{id}` n’a pas d’essai {n}."
no_trial_fix:
  en: "Its last is `--trial {n}`."
  fr: "Le dernier est `--trial {n}`."
empty_trial:
  en: "Trial {n} of `{id}` holds no conversation."
  fr: "L’essai {n} de `{id}` ne contient aucune conversation."
empty_trial_fix:
  en: "Choose another with `--trial`, or run it again."
  fr: "Choisissez-en un autre avec `--trial`, ou relancez le cas."
sheet_kept:
  en: "{why} It stays as it is."
  fr: "{why} Cette feuille reste telle quelle."
sheet_unwritable:
  en: "{file}: {why}. It stays as it is."
  fr: "{file} : {why}. Cette feuille reste telle quelle."
some_street:
  en: "{n} Example Street"
  fr: "{n} rue de l’Exemple"
some_value:
  en: "Private value {n}"
  fr: "Valeur privée {n}"
some_names:
  en: "Alex Example Sam Sample Robin Specimen"
  fr: "Alex Exemple Sam Modèle Robin Spécimen"
