timed_out:
  en: "No reply within {seconds:g} s. If more is needed, raise `timeout`."
  fr: "Pas de réponse en {seconds:g} s. S’il faut plus de temps, augmentez `timeout`."
nothing:
  en: "(nothing)"
  fr: "(rien)"
killed:
  en: "{who} was killed by signal {signal}."
  fr: "{who} a pris fin sur le signal {signal}."
exited:
  en: "{who} exited with status {status}."
  fr: "{who} a pris fin avec le code de sortie {status}."
printed_nothing:
  en: "It printed nothing."
  fr: "Aucun message n’a été affiché."
printed:
  en: "It printed: {text}"
  fr: "Message affiché : {text}"
no_interpreter:
  en: "There is no interpreter `{name}`. Check `target.python`."
  fr: "L’interpréteur `{name}` est introuvable. Vérifiez `target.python`."
slow_setup:
  en: "`setup` took over {minutes} minutes."
  fr: "`setup` a duré plus de {minutes} minutes."
not_started:
  en: "`{program}` could not be started: {why}."
  fr: "Impossible de lancer `{program}` : {why}."
slow_load:
  en: "it took over {seconds:g} s (`start_timeout`)"
  fr: "le chargement a duré plus de {seconds:g} s (`start_timeout`)"
not_loaded:
  en: "`{function}` could not be loaded by {python}: {why}"
  fr: "{python} n’a pas pu charger `{function}` : {why}"
no_function:
  en: "{name} is not a function"
  fr: "{name} n’est pas une fonction"
missing_package:
  en: "{why}. Check the name; install the bot's packages with `target.setup`, or name the interpreter that has them in `target.python`."
  fr: "{why}. Vérifiez le nom, installez les paquets du bot avec `target.setup`, ou indiquez dans `target.python` l’interpréteur qui les a."
raised:
  en: "`{function}` raised {error}"
  fr: "`{function}` a échoué sur l’erreur {error}"
process_of:
  en: "The process of `{function}`"
  fr: "Le processus de `{function}`"
the_bot:
  en: "The bot"
  fr: "Le bot"
the_command:
  en: "The command"
  fr: "La commande"
no_state:
  en: "`state` found nothing. It must give the tools' state as JSON."
  fr: "`state` n’a rien trouvé. Il doit donner l’état des outils en JSON."
no_commit:
  en: "There is no commit to compare with. Set `version.expect`."
  fr: "Il n’y a pas de commit auquel comparer. Renseignez `version.expect`."
other_version:
  en: "The bot does not serve the version under test: expected {expected}, got {served}. Deploy this version first, then run again."
  fr: "Le bot ne sert pas la version à tester : {expected} était attendu, et il annonce {served}. Déployez d’abord cette version, puis relancez."
hook_slow:
  en: "`{hook}` did not end within {seconds:g} s."
  fr: "`{hook}` n’a pas abouti en {seconds:g} s."
hook_failed:
  en: "`{hook}` failed. {why}"
  fr: "`{hook}` a échoué. {why}"
hook_not_json:
  en: "`{hook}` did not give JSON, but: {text}"
  fr: "`{hook}` n’a pas donné du JSON, mais : {text}"
no_main:
  en: "Main's version cannot be reached. Set `main_url` or `start`."
  fr: "La version de main est inaccessible. Renseignez `main_url` ou `start`."
same_url:
  en: "`main_url` is the same as `url`, so it is not main's version."
  fr: "`main_url` est identique à `url` : ce n’est donc pas la version de main."
reported:
  en: "The bot reported an error: {error}"
  fr: "Le bot a signalé une erreur : {error}"
calling:
  en: "Calling {function} with {python}."
  fr: "Appel de {function} avec {python}."
one_process:
  en: "{why}. If the bot can run in one process only, set `concurrency: 1`."
  fr: "{why}. Si le bot ne peut tourner que dans un seul processus, écrivez `concurrency: 1`."
