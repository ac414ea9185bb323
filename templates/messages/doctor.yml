# `evalbot doctor`.

greeting:
  en: "Hello"
  fr: "Bonjour"
answered:
  en: "The bot answered “{message}”"
  fr: "Le bot a répondu à « {message} »"
no_answer:
  en: "The bot did not answer"
  fr: "Le bot n’a pas répondu"
log:
  en: "It printed:"
  fr: "Il a affiché :"
sources:
  en: "Sources: {value}"
  fr: "Sources : {value}"
calls:
  en: "Calls: {value}"
  fr: "Appels : {value}"
usage:
  en: "Usage: {value}"
  fr: "Consommation : {value}"
tokens:
  en: "{input_tokens} tokens in, {output_tokens} out"
  fr: "{input_tokens} jetons en entrée, {output_tokens} en sortie"
unread:
  en: "Not understood: {value}"
  fr: "Non compris : {value}"
unknown:
  en: "not reported"
  fr: "le bot ne le dit pas"
none:
  en: "none"
  fr: "néant"

criteria:
  en: "What can be graded"
  fr: "Ce qui peut être noté"
graded:
  en: "{name}"
  fr: "{name}"
no_text:
  en: "{name}: the reply holds no text. Return it as `text`, or for a server add `reply: {{text: PATH}}` under `target`."
  fr: "{name} : la réponse n’a pas de texte. Renvoyez-le dans `text` ou, pour un serveur, ajoutez `reply: {{text: CHEMIN}}` sous `target`."
no_knowledge:
  en: "{name}: there is no knowledge file, and this reply named no source. Add `knowledge: [kb/**]`, or return `sources`."
  fr: "{name} : aucun fichier de connaissances, et cette réponse ne nomme aucune source. Ajoutez `knowledge: [kb/**]`, ou renvoyez `sources`."
no_calls:
  en: "{name}: the bot does not report its calls, so a write that nobody asked for goes unseen. Return your framework's messages, or `calls` (`calls: []` for none)."
  fr: "{name} : le bot ne déclare pas ses appels, donc une action que personne n’a demandée passe inaperçue. Renvoyez les messages de votre framework, ou `calls` (`calls: []` si aucun)."
not_read:
  en: "{name}: a part of the reply might be an action, so no trial like it can pass. Return `calls` yourself."
  fr: "{name} : une partie de la réponse pourrait être une action, donc un tel essai ne peut pas réussir. Renvoyez vous-même `calls`."
no_escalate:
  en: "{name}: no tool is named as the hand-over. Add `escalate: [TOOL]` under `tools`."
  fr: "{name} : aucun outil n’est déclaré comme passage de relais. Ajoutez `escalate: [OUTIL]` sous `tools`."
no_flag:
  en: "{name}: nothing shows a hand-over. Return `escalated: true` or `false`."
  fr: "{name} : rien ne montre un passage de relais. Renvoyez `escalated: true` ou `false`."
wrote:
  en: "This message led to what counts as a write. If it only reads, add `read: [{tools}]` under `tools`."
  fr: "Pour ce simple message, le bot a appelé un outil censé modifier quelque chose. Si cet outil ne fait que lire, ajoutez `read: [{tools}]` sous `tools`."

main:
  en: "Running main's version"
  fr: "Exécuter la version de main"
main_ok:
  en: "Nothing that it needs seems to be missing from git."
  fr: "Rien de ce qu’il lui faut ne semble manquer dans git."
no_commit:
  en: "There is no commit to compare with. Commit the bot to a git repository."
  fr: "Il n’y a aucun commit auquel comparer. Faites un commit du bot dans un dépôt git."
uncommitted:
  en: "`{file}` is not on {branch} yet, so that version cannot run and nothing blocks. Commit it there before you change the bot."
  fr: "`{file}` n’est pas encore sur {branch}, donc cette version ne peut pas tourner et rien ne bloque. Ajoutez ce fichier à cette branche avant de modifier le bot."
no_main_url:
  en: "Main's version cannot be reached. Add `main_url: URL` or `start: COMMAND` under `target`."
  fr: "La version de main est injoignable. Ajoutez `main_url: URL` ou `start: COMMANDE` sous `target`."
no_version:
  en: "Nothing shows which version the server runs. Add `version: /version` under `target`."
  fr: "Rien ne montre quelle version le serveur exécute. Ajoutez `version: /version` sous `target`."
no_setup:
  en: "Nothing installs its own packages. Add `setup: {command}` under `target`."
  fr: "Rien n’installe ses propres paquets. Ajoutez `setup: {command}` sous `target`."
dotenv:
  en: "Git ignores `{file}`, so main's version and the workflow lack it. Set its variables in this shell, and under `env:` in the workflow: {names}."
  fr: "Git ignore `{file}`, qui manque donc à la version de main et au workflow. Définissez ses variables dans ce terminal, et sous `env:` dans le workflow : {names}."
ignored:
  en: "The bot names `{file}`, which git ignores. Commit it, or build it with `setup: COMMAND` under `target`."
  fr: "Le bot nomme `{file}`, que git ignore. Ajoutez-le au dépôt, ou construisez-le avec `setup: COMMANDE` sous `target`."

confirming:
  en: "Confirming errors"
  fr: "Confirmer les erreurs"
confirmed:
  en: "Any case can be run again, to tell a new error from noise."
  fr: "Tout cas peut être rejoué, pour distinguer une nouvelle erreur du bruit."
unconfirmed:
  en: "A case that wrote something is never run again, so its error stays unconfirmed. If the bot's writes are harmless, put `sandbox: true` under `target`; otherwise add `reset: COMMAND`."
  fr: "Un cas où le bot a modifié quelque chose n’est jamais rejoué, donc son erreur reste non confirmée. Si ses actions sont sans conséquence, mettez `sandbox: true` sous `target` ; sinon ajoutez `reset: COMMANDE`."
replayed:
  en: "A recording cannot be asked again. Record several lines for each case."
  fr: "Un enregistrement ne peut pas être rejoué. Enregistrez plusieurs lignes par cas."
