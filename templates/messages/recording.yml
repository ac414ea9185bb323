shape:
  en: "Write one object to a line, like {{\"case\": \"c01\", \"text\": \"Hello\"}}."
  fr: "Écrivez un objet par ligne, comme {{\"case\": \"c01\", \"text\": \"Bonjour\"}}."
outside:
  en: "`{file}` is not in the repository, so main has no recording."
  fr: "`{file}` n’est pas dans le dépôt : main n’a donc pas d’enregistrement."
missing:
  en: "There is no such recording."
  fr: "Cet enregistrement n’existe pas."
missing_fix:
  en: "Check `target.path`."
  fr: "Vérifiez `target.path`."
no_line:
  en: "`{file}` has no line for this case."
  fr: "`{file}` n’a pas de ligne pour ce cas."
turns:
  en: "The case has {turns} turns and `{file}` has replies for {replies}. List one reply for each under `turns`."
  fr: "Le cas a {turns} {turns:tour|tours} et `{file}` a des réponses pour {replies}. Indiquez une réponse par tour sous `turns`."
turns_with_answers:
  en: "The case has {turns} turns, with the answers that these replies ask for, and `{file}` has replies for {replies}. List one reply for each under `turns`."
  fr: "Le cas a {turns} {turns:tour|tours}, avec les précisions que ces réponses demandent, et `{file}` a des réponses pour {replies}. Indiquez une réponse par tour sous `turns`."
not_json:
  en: "This is not valid JSON (column {column})."
  fr: "Ceci n’est pas du JSON valide (colonne {column})."
too_large:
  en: "This is not valid JSON: it is too large."
  fr: "Ceci n’est pas du JSON valide : c’est trop volumineux."
no_case:
  en: "This line names no `case`."
  fr: "Cette ligne n’indique pas de `case`."
no_text:
  en: "This line has no `text`."
  fr: "Cette ligne n’a pas de `text`."
