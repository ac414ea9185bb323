unreadable:
  en: "The reply cannot be read ({kind}: {why})."
  fr: "La réponse est illisible ({kind} : {why})."
too_long:
  en: "The reply is over {size} MB, or has no end."
  fr: "La réponse dépasse {size} Mo, ou n’a pas de fin."
bad_encoding:
  en: "The reply is not valid {encoding} (byte {byte})."
  fr: "La réponse n’est pas du texte {encoding} valide (octet {byte})."
too_deep:
  en: "The reply's JSON is nested more than {most} levels deep."
  fr: "Le JSON de la réponse a plus de {most} niveaux d’imbrication."
bad_path:
  en: "`{path}` could not be evaluated: {why}"
  fr: "Impossible d’évaluer `{path}` : {why}"
not_json:
  en: "The reply is not valid JSON (line {line}, column {column})."
  fr: "La réponse n’est pas du JSON valide (ligne {line}, colonne {column})."
huge_number:
  en: "The reply is not valid JSON: a number is too long."
  fr: "La réponse n’est pas du JSON valide : un nombre est trop long."
it_reads:
  en: "{fault} It reads: {text}"
  fr: "{fault} La voici : {text}"
bad_compression:
  en: "The reply's compression ({encoding}) cannot be read."
  fr: "La compression de la réponse ({encoding}) est illisible."
compressed_cut:
  en: "The compressed reply was cut short."
  fr: "La réponse compressée est tronquée."
several:
  en: "The bot printed {n} replies. Print one, and send logs to stderr."
  fr: "Le bot a affiché {n} réponses. N’en affichez qu’une, et envoyez les journaux sur stderr."
path_finds_nothing:
  en: "`reply.{key}` (`{path}`) finds nothing in the reply: {text}"
  fr: "`reply.{key}` (`{path}`) ne trouve rien dans la réponse : {text}"
wrapped:
  en: "The reply has no `text`, but it has `{name}`. Write `reply: {{text: {name}}}` under `target`, or `reply: \"@\"` if the whole JSON is the answer."
  fr: "La réponse n’a pas de `text`, mais elle a `{name}`. Écrivez `reply: {{text: {name}}}` sous `target`, ou `reply: \"@\"` si tout le JSON est la réponse."
none:
  en: "The bot returned nothing. Return text, or an object with `text`."
  fr: "Le bot n’a rien renvoyé. Renvoyez du texte, ou un objet avec `text`."
no_text:
  en: "The reply has no `text`. It holds: {keys}."
  fr: "La réponse n’a pas de `text`. Elle contient : {keys}."
unreadable_transcript:
  en: "The reply looks like a transcript, but cannot be read: {text} Say where its parts are, as in `reply: {{messages: data.history}}` or `reply: {{text: answer, calls: actions}}` for an `http` target, or return `text` and `calls`."
  fr: "La réponse ressemble à une conversation, mais elle est illisible : {text} Indiquez où sont ses parties, comme dans `reply: {{messages: data.history}}` ou `reply: {{text: answer, calls: actions}}` pour un bot de type `http`, ou renvoyez `text` et `calls`."
no_tool:
  en: "A call in the reply names no `tool`: {call}"
  fr: "Un appel de la réponse n’indique pas de `tool` : {call}"
not_a_flag:
  en: "The reply's `{key}` must be true or false, not {value}."
  fr: "Dans la réponse, `{key}` doit valoir `true` ou `false`, et non {value}."
failed_status:
  en: "The response's status is {status}: {why}"
  fr: "L’état de la réponse est {status} : {why}"
stream_error:
  en: "The stream reported an error: {error}"
  fr: "Le flux a signalé une erreur : {error}"
stream_cut:
  en: "The stream was cut short: its last event never came."
  fr: "Le flux a été interrompu : son dernier événement n’est jamais arrivé."
stream_without_text:
  en: "No event of the stream holds text. Say where it is, in `reply.text`, like `reply: {{text: \"type == 'token' && value\"}}`. It starts: {text}"
  fr: "Aucun événement du flux ne contient de texte. Indiquez où il se trouve dans `reply.text`, comme `reply: {{text: \"type == 'token' && value\"}}`. Le flux commence ainsi : {text}"
stream_broken:
  en: "The stream was cut short, or a part of it is not valid JSON: {text}"
  fr: "Le flux a été interrompu, ou l’une de ses parties n’est pas du JSON valide : {text}"
stream_mid_event:
  en: "The stream was cut short, in the middle of an event."
  fr: "Le flux a été interrompu au milieu d’un événement."
