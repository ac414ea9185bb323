# Mistakes in a case.

decimal:
  en: "`{text}`, under `{key}`, reaches the bot as text."
  fr: "`{text}`, sous `{key}`, parvient au bot comme du texte."
decimal_fix:
  en: "Write `{number}` for a number, or `\"{text}\"` for text."
  fr: "Écrivez `{number}` pour un nombre, ou `\"{text}\"` pour du texte."
no_alternative:
  en: "No reply can match an empty list of alternatives."
  fr: "Aucune réponse ne peut satisfaire une liste de variantes vide."
conditional_turn:
  en: "A turn is always sent, so it takes no `{key}`. To send a message only if the bot asks, put it under the case's `answers`, as in `answers: [{{when: confirm, say: Yes.}}]` (see docs/conversations.md)."
  fr: "Un tour est toujours envoyé : il n’admet donc pas `{key}`. Pour n’envoyer un message que si le bot le demande, mettez-le sous la clé `answers` du cas (dans une feuille, la colonne `réponses du client`), comme dans `answers: [{{when: confirmez, say: Oui.}}]` (voir docs/conversations.md)."
id_twice:
  en: "The id `{id}` is already used at {place}."
  fr: "L’identifiant `{id}` est déjà utilisé ({place})."
id_twice_fix:
  en: "Give each case its own."
  fr: "Donnez à chaque cas le sien."
under_notes:
  en: "Put it under `notes`."
  fr: "Mettez-la sous `notes`."
two_formats:
  en: "`{key}` cannot stand beside `entree` and `attendu`."
  fr: "`{key}` ne peut pas figurer à côté de `entree` et `attendu`."
two_formats_fix:
  en: "Write the case in one format."
  fr: "Écrivez le cas dans un seul format."
compact_fix:
  en: "Give it one of: {keys}."
  fr: "Ajoutez-y l’une de ces clés : {keys}."
add_sources:
  en: "Remove it, or give it a check such as `sources: [kb/page.md]`."
  fr: "Supprimez ce critère, ou donnez-lui une vérification telle que `sources: [kb/page.md]`."
add_calls:
  en: "Remove it, or give it a check such as `calls: [a_tool]`, or `calls: []` for no write."
  fr: "Supprimez ce critère, ou donnez-lui une vérification telle que `calls: [un_outil]`, ou `calls: []` si le bot ne doit rien modifier."
add_flag:
  en: "Remove it, or give it a check such as `true` or `false`."
  fr: "Supprimez ce critère, ou donnez-lui une vérification telle que `true` ou `false`."
add_fact:
  en: "Remove it, or give it a check such as `contains: [a fact]`."
  fr: "Supprimez ce critère, ou donnez-lui une vérification telle que `contains: [un fait]`."
checks_nothing:
  en: "`{name}` checks nothing."
  fr: "`{name}` ne vérifie rien."
not_a_path_fix:
  en: "Put a key that holds a dash or a space in double quotes, as in `orders.\"A-1\"`."
  fr: "Mettez entre guillemets droits une clé qui contient un tiret ou une espace, comme dans `orders.\"A-1\"`."
no_reference:
  en: "The judge's question `reference` needs a `reference` answer in the case."
  fr: "La question `reference` du juge demande que le cas ait une réponse attendue, sous `reference`."
question:
  en: "`{ask}` is not a built-in question. Write {names}, or a whole yes/no question."
  fr: "`{ask}` n’est pas une question prédéfinie. Écrivez {names}, ou une question complète à laquelle on répond par oui ou par non."
critical:
  en: "`critical` names {name}, which this case does not expect."
  fr: "`critical` nomme {name}, un critère que ce cas ne vérifie pas."
false_fix:
  en: "Remove it: a criterion applies only where its key stands."
  fr: "Supprimez cette clé : un critère ne s’applique que là où il est écrit."
false:
  en: "`{name}` cannot be false."
  fr: "`{name}` ne peut pas valoir `false`."
no_input:
  en: "`input` is an empty list."
  fr: "`input` est une liste vide."
no_input_fix:
  en: "Write what the user says."
  fr: "Écrivez ce que dit l’utilisateur."
confirm_in_turn:
  en: "`confirm_first` is about the whole conversation, and not one turn."
  fr: "`confirm_first` porte sur toute la conversation, et non sur un seul tour."
confirm_in_turn_fix:
  en: "Move it to the case's `expect`."
  fr: "Déplacez-le sous la clé `expect` du cas."
expects_nothing_fix:
  en: "Fill in `expect`, or set `draft` to yes."
  fr: "Remplissez `expect`, ou écrivez `draft: true` pour en faire un brouillon."
expects_nothing:
  en: "Case `{id}` expects nothing."
  fr: "Le cas `{id}` ne vérifie rien."
no_criterion:
  en: "{name} is not a criterion."
  fr: "{name} n’est pas un critère."
no_criterion_fix:
  en: "Use {names}, or declare it under `criteria` in the configuration."
  fr: "Choisissez parmi {names}, ou déclarez-le sous `criteria` dans la configuration."
not_a_path:
  en: "{path} is not a JMESPath: {why}."
  fr: "{path} n’est pas une expression JMESPath : {why}."
not_a_pattern:
  en: "{pattern} is not a regular expression: {why}."
  fr: "{pattern} n’est pas une expression régulière : {why}."
not_a_pattern_fix:
  en: "Put `\\` before a sign meant as it is."
  fr: "Mettez `\\` devant un signe à prendre tel quel."
not_a_schema:
  en: "This is not a JSON Schema: {why}."
  fr: "Ce n’est pas un schéma JSON : {why}."
no_sources:
  en: "No source exists for a reply to cite."
  fr: "Il n’existe aucune source qu’une réponse puisse citer."
same_title:
  en: "Several sources have the title {title}."
  fr: "Plusieurs sources ont pour titre {title}."
no_headings:
  en: "It has no headings: cite the whole file."
  fr: "Ce fichier n’a pas de titres : citez-le en entier."
no_section:
  en: "`{path}` has no section {section}."
  fr: "`{path}` n’a pas de section {section}."
unknown_source:
  en: "The source {path} is not in the knowledge base."
  fr: "La source {path} n’est pas dans la base de connaissances."
unknown_source_fix:
  en: "Name a text file that `knowledge` covers, by its path from the configuration."
  fr: "Indiquez un fichier texte couvert par `knowledge`, par son chemin à partir du dossier de la configuration."
no_sources_fix:
  en: "List the files that a reply may cite under `knowledge` in the configuration."
  fr: "Dans la configuration, listez sous `knowledge` les fichiers qu’une réponse peut citer."
