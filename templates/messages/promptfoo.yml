# What `init --from` loses of a promptfoo configuration.

section:
  en: "The section `{key}` is not converted."
  fr: "La section `{key}` n’est pas convertie."
no_test:
  en: "There is no test to convert."
  fr: "Il n’y a aucun test à convertir."
prompt_text:
  en: "The prompt's own text is in no case: it is part of the bot."
  fr: "Le texte du prompt ne figure dans aucun cas : il fait partie du bot."
option:
  en: "The option `{name}` is not converted."
  fr: "L’option `{name}` n’est pas convertie."
is_code:
  en: "`{name}` is left out: it is code."
  fr: "`{name}` est laissé de côté : c’est du code."
similar:
  en: "`{name}` is left out: it needs embeddings; its value is kept as the `reference`."
  fr: "`{name}` est laissé de côté, car il compare des vecteurs de sens. Sa valeur est gardée dans `reference`."
latency:
  en: "`{name}` is left out: time is reported, and `timeout` bounds it."
  fr: "`{name}` est laissé de côté : la durée figure dans le rapport, et `timeout` la limite."
cost:
  en: "`{name}` is left out: cost is reported, and `gate.max_cost_growth` bounds it."
  fr: "`{name}` est laissé de côté : le coût figure dans le rapport, et `gate.max_cost_growth` le limite."
whole_words:
  en: "`contains` and `not_contains` match whole words and numbers, whatever their case: `4` is no longer found in `14`, nor `apolog` in `apologize`. Use `matches` for that."
  fr: "`contains` et `not_contains` cherchent des mots et des nombres entiers, majuscules ou non : `4` n’est plus trouvé dans `14`, ni `rembours` dans `remboursement`. Pour cela, utilisez `matches`."
no_check:
  en: "`{name}` is left out: no check does it."
  fr: "`{name}` est laissé de côté : aucune vérification n’y correspond."
second_sequence:
  en: "A second sequence of tools is left out."
  fr: "Une seconde séquence d’outils est laissée de côté."
looser:
  en: "`{name}` now lets further reads and arguments pass."
  fr: "`{name}` laisse désormais passer des lectures et des arguments en plus."
call_count:
  en: "A count of calls is left out: no check does it."
  fr: "Un nombre d’appels est laissé de côté : aucune vérification n’y correspond."
call_max:
  en: "A `max` of calls is left out: only further writes are errors."
  fr: "Un `max` d’appels est laissé de côté : seuls les appels en trop qui modifient quelque chose sont des erreurs."
no_tool:
  en: "An assertion on tools is left out: it names none, or a pattern."
  fr: "Une assertion sur les outils est laissée de côté : elle n’en nomme aucun, ou donne un motif."
transform:
  en: "`{name}` is left out: its `transform` is code."
  fr: "`{name}` est laissé de côté : son `transform` est du code."
not_text:
  en: "`{name}` is left out: its value is not text."
  fr: "`{name}` est laissé de côté : sa valeur n’est pas un texte."
pattern:
  en: "The pattern `{text}` is left out: {why}."
  fr: "Le motif `{text}` est laissé de côté : {why}."
schema_keys:
  en: "A JSON Schema is left out: it has no keys."
  fr: "Un schéma JSON est laissé de côté : il n’a pas de clés."
schema:
  en: "A JSON Schema is left out: {why}."
  fr: "Un schéma JSON est laissé de côté : {why}."
no_value:
  en: "An assertion with no value is left out."
  fr: "Une assertion sans valeur est laissée de côté."
variable_taken:
  en: "`{name}` is taken as the user's message; `--variable` names another."
  fr: "`{name}` est pris pour le message de l’utilisateur. `--variable` permet d’en désigner un autre."
context:
  en: "The bot gets {names} as `context`: remove what it must not see."
  fr: "Le bot reçoit {names} dans `context` : retirez ce qu’il ne doit pas voir."
first_prompt:
  en: "Only the first prompt is used: a suite judges one bot."
  fr: "Seul le premier prompt est utilisé : une suite évalue un seul bot."
no_such_variable:
  en: "No test has the variable `{name}`."
  fr: "Aucun test n’a la variable `{name}`."
which_variable:
  en: "Which is the user's message?"
  fr: "Quel est le message de l’utilisateur ?"
name_variable:
  en: "Name its variable with `--variable`: {names}."
  fr: "Désignez sa variable avec `--variable` : {names}."
no_variables:
  en: "No test has any variable: give the message under `vars`."
  fr: "Aucun test n’a de variable : donnez le message sous `vars`."
none_critical:
  en: "No case is `critical` yet, and a write that no case expects is now an error."
  fr: "Aucun cas n’est encore `critical`. Un appel qui modifie quelque chose sans que le cas l’attende est désormais une erreur."
draft_no_check:
  en: "With no check left, the case is a draft."
  fr: "Comme il ne reste aucune vérification, le cas est un brouillon."
test_key:
  en: "A test's `{key}` is not converted."
  fr: "La clé `{key}` d’un test n’est pas convertie."
draft_no_message:
  en: "With no message, the case is a draft. {why}"
  fr: "Faute de message, le cas est un brouillon. {why}"
first_variables:
  en: "A conversation keeps the other variables of its first turn only."
  fr: "Une conversation ne garde que les autres variables de son premier tour."
test_transform:
  en: "`{name}` is left out: its test's `transform` is code."
  fr: "`{name}` est laissé de côté : le `transform` de son test est du code."
json_calls:
  en: "`is-json` is left out: it was about calls, not text."
  fr: "`is-json` est laissé de côté : il portait sur les appels, pas sur le texte."
no_weight:
  en: "`{name}` is left out: with no weight, it always passed."
  fr: "`{name}` est laissé de côté : avec un poids nul, il réussissait toujours."
turn_reference:
  en: "`{name}` is left out: a turn has no `reference`."
  fr: "`{name}` est laissé de côté : un tour n’a pas de `reference`."
order:
  en: "The order of a sequence of tools is left out, as other calls are expected."
  fr: "L’ordre d’une séquence d’outils est laissé de côté, car d’autres appels sont attendus."
draft_threshold:
  en: "A `threshold` let some checks fail; here all must pass, so the case is a draft."
  fr: "Un `threshold` permettait à certaines vérifications d’échouer. Ici toutes doivent réussir, donc le cas est un brouillon."
empty_slot:
  en: "`{{{{{name}}}}}` has no value."
  fr: "`{{{{{name}}}}}` n’a pas de valeur."
template:
  en: "The template `{code}` is code."
  fr: "Le gabarit `{code}` est du code."
no_prompt:
  en: "No system prompt is found in the configuration: check `target.prompt`."
  fr: "La configuration ne contient aucun prompt système : vérifiez `target.prompt`."
unfilled:
  en: "The model gets the prompt as its system prompt, with no `{{{{…}}}}` filled."
  fr: "Le modèle reçoit le prompt comme prompt système, sans qu’aucun `{{{{…}}}}` soit rempli."
copied:
  en: "The prompt is copied to `{file}`. An edit of the original is not tested."
  fr: "Le prompt est copié dans `{file}`. Une modification de l’original ne sera pas testée."
system_only:
  en: "Of the prompt's messages, only the system's are kept."
  fr: "Parmi les messages du prompt, seuls les messages système sont gardés."
other_provider:
  en: "The provider `{name}` is left out: a suite judges one bot."
  fr: "Le fournisseur `{name}` est laissé de côté : une suite évalue un seul bot."
provider_key:
  en: "The provider's `{key}` is not converted."
  fr: "La clé `{key}` du fournisseur n’est pas convertie."
provider:
  en: "The provider `{name}` is not converted: write `target` yourself."
  fr: "Le fournisseur `{name}` n’est pas converti : écrivez `target` vous-même."
http_provider:
  en: "The HTTP provider is not converted: write `target` yourself. {why}"
  fr: "Le fournisseur HTTP n’est pas converti : écrivez `target` vous-même. {why}"
rubrics:
  en: "Rubrics became questions for a judge, which decides nothing until calibrated."
  fr: "Les consignes de notation sont devenues des questions pour un juge, qui ne décide rien avant d’être calibré."
grading_model:
  en: "The grading model is not converted: add a `judge` section."
  fr: "Le modèle qui note n’est pas converti : ajoutez une section `judge`."
transform_response:
  en: "The provider's `transformResponse` is code: write `target.reply` yourself."
  fr: "Le `transformResponse` du fournisseur est du code : écrivez `target.reply` vous-même."
json_reply:
  en: "If the bot answers in JSON, say where its text is under `target.reply`."
  fr: "Si le bot répond en JSON, indiquez sous `target.reply` où se trouve son texte."
raw_request:
  en: "It has a raw `request`, or no `url`."
  fr: "Il a un `request` brut, ou n’a pas d’`url`."
secret:
  en: "The value of `{key}` is not copied: set `{name}` to it."
  fr: "La valeur de `{key}` n’est pas copiée : mettez-la dans la variable d’environnement `{name}`."
file_left_out:
  en: "A file is left out. {why}"
  fr: "Un fichier est laissé de côté. {why}"
in_cases:
  en: "In: {ids}."
  fr: "Dans : {ids}."
in_more_cases:
  en: "In: {ids} and {n} more."
  fr: "Dans : {ids} et {n} {n:autre|autres}."
never_fetched:
  en: "`{name}` is never fetched."
  fr: "`{name}` n’est jamais téléchargé."
never_run:
  en: "`{name}` is code, which is never run."
  fr: "`{name}` est du code, qui n’est jamais exécuté."
no_file:
  en: "`{name}` matches no file, or only hidden ones."
  fr: "`{name}` ne désigne aucun fichier, ou seulement des fichiers cachés."
config_is_code:
  en: "This configuration is code, which is never run."
  fr: "Cette configuration est du code, qui n’est jamais exécuté."
config_is_code_fix:
  en: "Convert a YAML or JSON one."
  fr: "Convertissez une configuration en YAML ou en JSON."
not_a_config:
  en: "This is not a promptfoo configuration."
  fr: "Ce n’est pas une configuration de promptfoo."
circle:
  en: "Its `$ref` pointers go round in a circle, or repeat too much."
  fr: "Ses renvois `$ref` tournent en rond, ou se répètent trop."
circle_fix:
  en: "Write them out."
  fr: "Remplacez-les par leur contenu."
dead_pointer:
  en: "`$ref: {pointer}` points at nothing."
  fr: "`$ref: {pointer}` ne renvoie à rien."
too_many_fix:
  en: "Shorten the lists under `vars`."
  fr: "Raccourcissez les listes sous `vars`."
no_sheet:
  en: "`{file}` has no sheet `{sheet}`, or it is empty."
  fr: "`{file}` n’a pas de feuille `{sheet}`, ou elle est vide."
column:
  en: "The column `{name}` is not converted."
  fr: "La colonne `{name}` n’est pas convertie."
format:
  en: "`{file}` is in no format of tests that is known here."
  fr: "`{file}` n’est dans aucun format de tests connu."
not_a_test:
  en: "`{file}` holds an item that is not a test."
  fr: "`{file}` contient un élément qui n’est pas un test."
empty_variable:
  en: "The variable `{name}` has no value. {why}"
  fr: "La variable `{name}` n’a pas de valeur. {why}"
