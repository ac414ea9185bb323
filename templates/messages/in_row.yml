# Said of a sheet's row, in place of the message of the same name in `values` or `annotations`.
# `{contains}` is the sheet's header for that key, and `{yes}` or `{none}` its own word.

this:
  en: "This cell"
  fr: "Cette cellule"
decimal:
  en: "`{text}` reaches the bot as text."
  fr: "`{text}` parvient au bot comme du texte."
checks_nothing:
  en: "This cell checks nothing by itself."
  fr: "Cette cellule ne vérifie rien à elle seule."
add_fact:
  en: "Write what to check, or empty the cell."
  fr: "Écrivez ce qu’il faut vérifier, ou videz la cellule."
add_sources:
  en: "Name a page in the column `{sources}`, or empty the cell."
  fr: "Indiquez une page dans la colonne `{sources}`, ou videz la cellule."
add_calls:
  en: "Name a tool in the column `{calls}`, or write `{none}` there if the bot must change nothing."
  fr: "Indiquez un outil dans la colonne `{calls}`, ou écrivez-y `{none}` si le bot ne doit rien modifier."
no_reference:
  en: "The judge's question `reference` needs an answer in the column `{reference}`."
  fr: "La question `reference` du juge demande une réponse dans la colonne `{reference}`."
critical:
  en: "{name} is not a criterion that this row checks."
  fr: "{name} n’est pas un critère que cette ligne vérifie."
confirm_in_turn_fix:
  en: "Use the column `{confirm_first}`."
  fr: "Utilisez la colonne `{confirm_first}`."
expects_nothing_fix:
  en: "Fill in a column such as `{contains}`, or write `{yes}` in the column `{draft}`."
  fr: "Remplissez une colonne telle que `{contains}`, ou écrivez `{yes}` dans la colonne `{draft}`."
