# Mistakes in a sheet or a workbook.

damaged:
  en: "This workbook is damaged, protected by a password, or not in the XLSX format."
  fr: "Ce classeur est endommagé, protégé par un mot de passe, ou n’est pas au format XLSX."
save_as:
  en: "Save it as .xlsx or .csv."
  fr: "Enregistrez-le en .xlsx ou en .csv."
too_long_for_excel:
  en: "Cell {cell} is longer than Excel's {most} characters."
  fr: "La cellule {cell} dépasse les {most} caractères qu’admet Excel."
too_long_for_excel_fix:
  en: "Use another format."
  fr: "Choisissez un autre format."
too_many_cells:
  en: "The workbook has more than the limit of {most} cells."
  fr: "Le classeur dépasse la limite de {most} cellules."
delete_unused:
  en: "Delete the unused rows and columns."
  fr: "Supprimez les lignes et les colonnes inutilisées."
too_many_columns:
  en: "This row has more than the limit of {most} columns."
  fr: "Cette ligne dépasse la limite de {most} colonnes."
too_many_rows:
  en: "The sheet has more than the limit of {most} rows."
  fr: "La feuille dépasse la limite de {most} lignes."
long_cell:
  en: "A cell of this row is longer than {most} characters."
  fr: "Une cellule de cette ligne dépasse {most} caractères."
long_cell_fix:
  en: "Close its quotes, or shorten it."
  fr: "Fermez ses guillemets, ou raccourcissez-la."
open_quote:
  en: "A quote opens a cell of this row, and does not close at the end of that cell."
  fr: "Un guillemet ouvre une cellule de cette ligne et n’est pas refermé à la fin de cette cellule."
open_quote_fix:
  en: "Put the whole cell in quotes, and double each quote inside it: \"a \"\"b\"\" c\"."
  fr: "Mettez toute la cellule entre guillemets, et doublez ceux qu’elle contient : \"a \"\"b\"\" c\"."
no_header:
  en: "No row names the columns {names}."
  fr: "Aucune ligne ne nomme les colonnes {names}."
no_header_fix:
  en: "Put the header back."
  fr: "Remettez la ligne d’en-tête."
narrow_encoding:
  en: "This sheet's encoding lacks a character of the conversation."
  fr: "L’encodage de cette feuille ne peut pas écrire un caractère de la conversation."
cannot_add:
  en: "This sheet cannot take the conversation whole, as when it is too long for a cell."
  fr: "Cette feuille ne peut pas recevoir la conversation entière, peut-être trop longue pour une cellule."
which_tool:
  en: "{value} does not say which tool. Name it, or write `{none}`."
  fr: "{value} ne dit pas quel outil. Nommez-le, ou écrivez `{none}`."
not_an_answer:
  en: "{value} is not a question with its answer. Write one on each line, as in `order number -> It is A-1004.`"
  fr: "{value} n’est pas une question suivie de sa réponse. Écrivez-en une par ligne, comme dans `numéro de commande -> C’est la A-1004.`"
not_a_tool:
  en: "{value} is not a tool's name. Write one tool on each line, as in `create_draft {{to: jo@example.com}}`."
  fr: "{value} n’est pas le nom d’un outil. Écrivez un outil par ligne, comme dans `creer_brouillon {{a: jo@example.com}}`."
day_or_month:
  en: "`{cell}` may start with the day or with the month. Write YYYY-MM-DD."
  fr: "`{cell}` peut commencer par le jour ou par le mois. Écrivez AAAA-MM-JJ."
no_result:
  en: "This formula has no result. Open the workbook, and save it again."
  fr: "Cette formule n’a pas de résultat. Ouvrez le classeur et enregistrez-le de nouveau."
garbled:
  en: "The spreadsheet turned this into `{cell}`. Type it again as text."
  fr: "Le tableur a transformé cette cellule en `{cell}`. Saisissez-la de nouveau, au format texte."
not_a_flag:
  en: "{value} is neither yes nor no. Write one, or leave it empty."
  fr: "{value} n’est ni oui ni non. Écrivez l’un des deux, ou laissez la cellule vide."
sheet:
  en: "sheet `{name}`"
  fr: "feuille `{name}`"
row:
  en: "row {n}"
  fr: "ligne {n}"
column:
  en: "column `{header}`"
  fr: "colonne `{header}`"
needed:
  en: "This row needs a value in the column `{header}`."
  fr: "Il manque à cette ligne une valeur dans la colonne `{header}`."
fill_in:
  en: "Fill it in."
  fr: "Remplissez-la."
said_twice:
  en: "Another column of this row says it already. Keep only one."
  fr: "Une autre colonne de cette ligne le dit déjà. N’en gardez qu’une."
no_input_fix:
  en: "Head the user's messages `input` or `question`."
  fr: "Nommez `question` la colonne des messages de l’utilisateur."
unnamed:
  en: "column {n} (no header)"
  fr: "colonne {n} (sans en-tête)"
stays_note:
  en: "The cell under `{header}` stays a note and checks nothing. {why}"
  fr: "La cellule de la colonne `{header}` reste une note et ne vérifie rien. {why}"
stay_notes:
  en: "The cell under `{header}` stays a note and checks nothing, as {n:does|do} {n} more below. {why}"
  fr: "La cellule de la colonne `{header}` reste une note et ne vérifie rien, comme {n} {n:autre|autres} plus bas. {why}"
no_input:
  en: "No column holds the input."
  fr: "Aucune colonne ne contient les messages de l’utilisateur."
left_out:
  en: "Sheet `{name}` is left out."
  fr: "La feuille `{name}` est écartée."
hidden:
  en: "Sheet `{name}` is hidden, so it is left out."
  fr: "La feuille `{name}` est masquée : elle est donc écartée."
same_columns:
  en: "Columns `{first}` and `{second}` mean the same."
  fr: "Les colonnes `{first}` et `{second}` ont le même sens."
same_columns_fix:
  en: "Merge or rename them."
  fr: "Fusionnez-les ou renommez-les."
no_check:
  en: "No column holds a check, such as `{contains}` or `{refusal}`."
  fr: "Aucune colonne ne contient de vérification, telle que `{contains}` ou `{refusal}`."
no_check_fix:
  en: "Add one, or have some proposed with `evalbot init --from {file}`."
  fr: "Ajoutez-en une, ou faites-en proposer par `evalbot init --from {file}`."
note:
  en: "Column `{header}` is kept as a note, and checks nothing."
  fr: "La colonne `{header}` est gardée comme note et ne vérifie rien."
notes:
  en: "Columns kept only as notes, which check nothing: {names}."
  fr: "Colonnes gardées seulement comme notes, qui ne vérifient rien : {names}."
notes_fix:
  en: "If that is meant, start each header with `notes.`."
  fr: "Si c’est voulu, commencez chaque en-tête par `notes.`."
several_lines:
  en: "A cell of several lines is sent as one message."
  fr: "Une cellule de plusieurs lignes est envoyée comme un seul message."
several_lines_fix:
  en: "Name the column `message` if that is meant, `{turns}` if each is a turn."
  fr: "Nommez la colonne `message` si c’est voulu, ou `{turns}` si chaque ligne est un tour de parole."
extra_cells:
  en: "This row has more cells than the header."
  fr: "Cette ligne a plus de cellules que l’en-tête."
extra_cells_fix:
  en: "Put quotes around any text that holds {separator}."
  fr: "Mettez entre guillemets droits (\") tout texte qui contient {separator}."
lone_cell:
  en: "This row holds only {value}, and is left out."
  fr: "Cette ligne ne contient que {value} : elle est écartée."
no_message_fix:
  en: "Fill it in. For a message that is really empty, write `{empty}`."
  fr: "Écrivez-le. Pour un message réellement vide, écrivez `{empty}`."
no_message:
  en: "The user's message is missing."
  fr: "Il manque le message de l’utilisateur."
which_words:
  en: "{value} does not say which. Write the words."
  fr: "{value} ne dit pas de quoi il s’agit. Écrivez les mots à chercher."
