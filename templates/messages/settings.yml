# Mistakes in the configuration.

unset:
  en: "The environment {n:variable|variables} {names} {n:is|are} not set."
  fr: "{n:La variable|Les variables} d’environnement {names} {n:n’est pas définie|ne sont pas définies}."
unknown_encoding:
  en: "`{name}` is no known encoding. Write one such as `windows-1250`."
  fr: "`{name}` n’est pas un encodage connu. Écrivez par exemple `windows-1252`."
bad_glob:
  en: "`{pattern}` is no usable pattern. Simplify it: its braces may give a thousand names at most."
  fr: "Le motif `{pattern}` est inutilisable. Simplifiez-le : ses accolades peuvent donner mille noms au plus."
no_type:
  en: "`{kind}` is no type. Use {types}, or a JSON Schema."
  fr: "`{kind}` n’est pas un type. Choisissez parmi {types}, ou écrivez un schéma JSON."
one_effect:
  en: "A tool takes only one of `get`, `update` and `append`."
  fr: "Un outil n’admet qu’une seule des clés `get`, `update` et `append`."
set_alone:
  en: "`set` needs `update` or `append`, to say where it writes."
  fr: "`set` a besoin de `update` ou de `append` pour savoir où écrire."
no_parameter:
  en: "`{path}` needs `{name}`. Add it under `parameters`."
  fr: "`{path}` a besoin de `{name}`. Ajoutez-le sous `parameters`."
not_a_path:
  en: "`{path}` is not a JMESPath. Write it like `choices[0].message.content`, with double quotes around a key such as \"x-id\"."
  fr: "`{path}` n’est pas une expression JMESPath. Écrivez-la comme `choices[0].message.content`, avec des guillemets droits autour d’une clé telle que \"x-id\"."
no_placeholder:
  en: "There is no `{name}` to send. Use {known}."
  fr: "Il n’y a pas de `{name}` à envoyer. Choisissez parmi : {known}."
no_function:
  en: "{name} names no function. Write `module:function`, like `bot:reply`."
  fr: "{name} ne désigne aucune fonction. Écrivez `module:fonction`, par exemple `bot:reply`."
run_or_url:
  en: "Give either `run` (a command) or `url` (a request)."
  fr: "Indiquez soit `run` (une commande), soit `url` (une requête)."
api:
  en: "`api` chooses between OpenAI's two APIs. Remove it."
  fr: "`api` sert à choisir entre les deux API d’OpenAI. Supprimez cette clé."
from_target:
  en: "It comes from `target`: take it out with `{key}: null`."
  fr: "Cette clé vient de `target` : retirez-la avec `{key}: null`."
no_simulator:
  en: "The case `{id}` has a `customer`, and there is no model to play it."
  fr: "Le cas `{id}` décrit un client (`customer`), mais aucun modèle n’est prévu pour le jouer."
no_simulator_many:
  en: "The case `{id}` and {n} more have a `customer`, and there is no model to play it."
  fr: "Le cas `{id}` et {n} {n:autre|autres} décrivent un client (`customer`), mais aucun modèle n’est prévu pour le jouer."
no_judge:
  en: "{n} {n:case has|cases have} questions for a judge, which stay unanswered and decide nothing."
  fr: "{n} cas {n:pose|posent} des questions à un juge : elles restent sans réponse et ne décident de rien."
no_prompt:
  en: "No file matches {pattern}."
  fr: "Aucun fichier ne correspond à {pattern}."
no_prompt_fix:
  en: "Give the path of the prompt's file."
  fr: "Indiquez le chemin du fichier du prompt."
no_case_file:
  en: "No file of cases matches `{pattern}`."
  fr: "Aucun fichier de cas ne correspond à `{pattern}`."
no_case_file_fix:
  en: "Set `cases` to a path from this file: YAML, JSON, CSV, TSV or XLSX."
  fr: "Sous `cases`, indiquez le chemin d’un fichier YAML, JSON, CSV, TSV ou XLSX, à partir du dossier de la configuration."
hidden:
  en: "Hidden files are never read."
  fr: "Les fichiers cachés ne sont jamais lus."
template:
  en: "The template {name} cannot be used. {why}"
  fr: "Le gabarit {name} est inutilisable. {why}"
template_fix:
  en: "Give the path of a text file, from this file's folder."
  fr: "Indiquez le chemin d’un fichier texte, à partir du dossier de la configuration."
function_elsewhere:
  en: "`{call}` is not beside this file, so its changes go unnoticed."
  fr: "`{call}` n’est pas à côté de ce fichier : ses modifications passent donc inaperçues."
only_drafts:
  en: "The suite holds no case but drafts ({n}), which count for nothing."
  fr: "La suite ne contient que des brouillons ({n}), qui ne comptent pas."
only_drafts_fix:
  en: "Annotate one, and remove its `draft`."
  fr: "Annotez-en un, puis retirez sa clé `draft` (dans une feuille, videz sa cellule `brouillon`)."
no_case_fix:
  en: "Write one, with `id`, `input` and `expect`."
  fr: "Écrivez-en un, avec `id`, `input` et `expect` (dans une feuille, une ligne avec `question` et `doit contenir`)."
no_case:
  en: "The suite holds no case."
  fr: "La suite ne contient aucun cas."
idle_pattern:
  en: "`{pattern}`, under `{key}`, matches no file."
  fr: "`{pattern}`, sous `{key}`, ne correspond à aucun fichier."
idle_pattern_fix:
  en: "Paths start from this file's folder."
  fr: "Les chemins partent du dossier de ce fichier."
reported_name:
  en: "`{name}` is also evalbot's name for a kind of error or a measure."
  fr: "`{name}` est aussi le nom qu’evalbot donne à un type d’erreur ou à une mesure."
reported_name_fix:
  en: "Give your criterion another name, so that reports tell them apart."
  fr: "Renommez votre critère, pour que les rapports les distinguent."
no_simulator_fix:
  en: "Add a section such as `simulator: {{type: openai, model: NAME}}`."
  fr: "Ajoutez une section telle que `simulator: {{type: openai, model: NOM}}`."
no_judge_fix:
  en: "Add a `judge` section to ask them."
  fr: "Ajoutez une section `judge` pour qu’elles soient posées."
unset_fix:
  en: "Set it, or give a default as in `${{NAME:-value}}`."
  fr: "Définissez ce qui manque, ou donnez une valeur par défaut, comme dans `${{NOM:-valeur}}`."
missing_fix:
  en: "Run `evalbot init` to write one, or name yours with `--config`."
  fr: "Lancez `evalbot init` pour en écrire un, ou désignez le vôtre avec `--config`."
missing:
  en: "There is no such configuration file."
  fr: "Ce fichier de configuration n’existe pas."
no_keys:
  en: "The configuration holds {value}."
  fr: "La configuration ne contient que ceci : {value}."
empty:
  en: "The configuration holds nothing."
  fr: "La configuration est vide."
no_keys_fix:
  en: "It needs keys such as `cases` and `target`."
  fr: "Il lui faut des clés telles que `cases` et `target`."
built_in:
  en: "`{name}` is built in."
  fr: "`{name}` est un critère prédéfini."
built_in_fix:
  en: "Give your own criterion another name."
  fr: "Donnez un autre nom à votre critère."
no_prices:
  en: "`budget.money` cannot be counted."
  fr: "`budget.money` ne peut pas être compté."
no_prices_fix:
  en: "Add `prices`."
  fr: "Ajoutez `prices`."
floor:
  en: "There is a floor for `{name}`, which is not a criterion."
  fr: "Un seuil est fixé pour `{name}`, qui n’est pas un critère."
