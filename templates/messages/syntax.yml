# Slips in YAML, JSON, regular expressions, JMESPath and JSON Schema.

too_deep:
  en: "This is nested deeper than the limit of {most} levels."
  fr: "L’imbrication dépasse la limite de {most} niveaux."
json_value:
  en: "a value is missing, or is not in double quotes"
  fr: "une valeur manque, ou n’est pas entre guillemets droits"
json_comma:
  en: "a comma or a closing bracket is missing"
  fr: "il manque une virgule, ou un crochet ou une accolade de fin"
json_colon:
  en: "a colon is missing after a key"
  fr: "il manque un deux-points après une clé"
json_key:
  en: "a key in double quotes is expected"
  fr: "une clé entre guillemets droits est attendue"
open_quotes:
  en: "quotes are left open"
  fr: "des guillemets ne sont pas refermés"
backslash:
  en: "a backslash stands before a character that it cannot escape"
  fr: "une barre oblique inverse (`\\`) précède un caractère qui ne l’admet pas"
long_number:
  en: "A number has too many digits."
  fr: "Un nombre a trop de chiffres."
quote:
  en: "Put the text in quotes."
  fr: "Mettez le texte entre guillemets droits (\")."
key_twice:
  en: "The key {key} is already on line {line}."
  fr: "La clé {key} figure déjà à la ligne {line}."
keep_one:
  en: "Keep only one."
  fr: "N’en gardez qu’une."
last_comma:
  en: "JSON allows no comma after the last item."
  fr: "JSON n’admet pas de virgule après le dernier élément."
json_comment_fix:
  en: "Remove it, or write YAML."
  fr: "Supprimez-les, ou écrivez en YAML."
remove:
  en: "Remove it."
  fr: "Supprimez ce caractère."
json_comment:
  en: "JSON allows neither comments nor Markdown fences."
  fr: "JSON n’admet ni les commentaires ni les délimiteurs de code Markdown."
json:
  en: "This is not valid JSON: {why}, at column {column}."
  fr: "Ce JSON n’est pas valide : {why}, au caractère {column} de la ligne."
json_fix:
  en: "Look for a missing comma, bracket or double quote."
  fr: "Cherchez une virgule, un crochet, une accolade ou un guillemet manquant."
half_emoji:
  en: "This text holds half of an emoji (a lone `\\ud…` escape)."
  fr: "Ce texte contient la moitié d’un émoji (un code `\\ud…` isolé)."
flatten:
  en: "Flatten it."
  fr: "Réduisez le nombre de niveaux."
yaml_colon:
  en: "a colon stands where no key can start"
  fr: "un deux-points figure là où aucune clé ne peut commencer"
yaml_colon_fix:
  en: "If the text holds `: `, put it in quotes."
  fr: "Si le texte contient `: `, mettez-le entre guillemets droits (\"). Sinon, alignez cette ligne sur ses voisines."
yaml_sign:
  en: "a value starts with a tab, or a sign that YAML reserves"
  fr: "une valeur commence par une tabulation ou par un signe que YAML réserve"
yaml_sign_fix:
  en: "Indent with spaces, and quote text that starts with a sign."
  fr: "Indentez avec des espaces, et mettez entre guillemets droits (\") le texte qui commence par un signe."
yaml_tab:
  en: "a line is indented with a tab"
  fr: "une ligne commence par une tabulation"
yaml_tab_fix:
  en: "Indent with spaces, not tabs."
  fr: "Indentez avec des espaces, sans tabulation."
yaml_backslash_fix:
  en: "Put text that holds a backslash in single quotes."
  fr: "Mettez le texte qui en contient entre apostrophes droites (`'`)."
open_quotes_fix:
  en: "Close the quotes."
  fr: "Fermez les guillemets."
yaml_bracket:
  en: "what stands in brackets or braces cannot be read"
  fr: "ce qui est entre crochets ou entre accolades est illisible"
yaml_bracket_fix:
  en: "Close the bracket, and quote any item that holds `?`, `:`, a bracket or `${{…}}`."
  fr: "Fermez le crochet ou l’accolade, et mettez entre guillemets droits (\") tout élément qui contient `?`, `:`, un crochet ou `${{…}}`."
yaml_key_fix:
  en: "Write `key: value`, with a space after the colon, or indent a text that goes on."
  fr: "Écrivez `clé: valeur`, avec une espace après le deux-points, ou indentez la suite d’un texte."
yaml_indent:
  en: "a line is out of line with the others, or text follows a closing quote"
  fr: "une ligne est mal alignée, ou du texte suit un guillemet fermant"
yaml_indent_fix:
  en: "Check the indentation and the quotes."
  fr: "Vérifiez les espaces en début de ligne et les guillemets."
fence_fix:
  en: "Remove the Markdown fence (```) around the file."
  fr: "Supprimez les délimiteurs de code Markdown (```) qui entourent le fichier."
conflict_fix:
  en: "Resolve the merge conflict."
  fr: "Résolvez le conflit de fusion."
no_break_space_fix:
  en: "Replace the no-break space of line {line} with a plain one."
  fr: "Remplacez l’espace insécable de la ligne {line} par une espace ordinaire."
yaml:
  en: "This is not valid YAML: {why}."
  fr: "Ce YAML n’est pas valide : {why}."
invisible:
  en: "The invisible character {code} is not allowed in YAML."
  fr: "Le caractère invisible {code} est interdit en YAML."
tag:
  en: "YAML reads {text} as a tag."
  fr: "YAML lit {text} comme une balise."
too_many_values:
  en: "With its aliases, the file passes the limit of {most} values."
  fr: "Avec ses alias, le fichier dépasse la limite de {most} valeurs."
too_many_values_fix:
  en: "Split it, or use fewer aliases."
  fr: "Scindez-le, ou utilisez moins d’alias."
braces_fix:
  en: "Put the text in quotes, as in \"{{{{message}}}}\"."
  fr: "Mettez le texte entre guillemets droits, comme dans \"{{{{message}}}}\"."
braces:
  en: "YAML reads these brackets or braces as a key."
  fr: "YAML lit ces crochets ou ces accolades comme une clé."
merge:
  en: "`<<` can only merge `key: value` pairs."
  fr: "`<<` ne peut fusionner que des paires `clé: valeur`."
alias:
  en: "YAML reads `*{name}` as an alias, but nothing above has that name."
  fr: "YAML lit `*{name}` comme un alias, mais rien ne porte ce nom plus haut."
comment:
  en: "YAML reads what follows {text} as a comment."
  fr: "YAML lit ce qui suit {text} comme un commentaire."
comment_fix:
  en: "Put the text in quotes. If it is a comment, put a space after the `#`."
  fr: "Mettez le texte entre guillemets droits (\"). Si c’est bien un commentaire, mettez une espace après le `#`."
comma:
  en: "YAML cuts {text} in two at the comma."
  fr: "YAML coupe {text} en deux à la virgule."
comma_fix:
  en: "Put the text in quotes. If these are two items, put a space after the comma."
  fr: "Mettez le texte entre guillemets droits (\"). S’il s’agit de deux éléments, mettez une espace après la virgule."
pattern_parenthesis:
  en: "a parenthesis lacks its pair"
  fr: "une parenthèse n’a pas sa paire"
pattern_bracket:
  en: "a bracket is left open"
  fr: "un crochet n’est pas refermé"
pattern_repeat:
  en: "a `*`, `+` or `?` has nothing to repeat"
  fr: "un `*`, un `+` ou un `?` n’a rien à répéter"
pattern_range:
  en: "a range ends before it starts"
  fr: "un intervalle finit avant de commencer"
pattern_too_long:
  en: "it asks for more than {most} repeats"
  fr: "elle demande plus de {most} répétitions"
nested:
  en: "it is nested too deeply"
  fr: "l’imbrication est trop profonde"
path_stops:
  en: "it stops making sense at character {n}"
  fr: "elle devient illisible au caractère {n}"
path_unreadable:
  en: "it cannot be read"
  fr: "elle est illisible"
path_function:
  en: "there is no function `{name}`"
  fr: "la fonction `{name}` n’existe pas"
schema_address:
  en: "`$schema` must be an address"
  fr: "`$schema` doit être une adresse"
schema_value:
  en: "at `{path}`, {value} is not allowed"
  fr: "`{path}` ne peut pas valoir {value}"
nested_fix:
  en: "Keep within the limit of {most} levels."
  fr: "Restez dans la limite de {most} niveaux."
