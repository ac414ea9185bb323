# Reading the log that `evalbot add` is given.

give_messages:
  en: "Give a framework's messages as they are, or: [{{\"role\": \"user\", \"content\": \"…\"}}, …]."
  fr: "Donnez les messages d’un framework tels quels, ou bien : [{{\"role\": \"user\", \"content\": \"…\"}}, …]."
paste_fix:
  en: "Start each message with `Client:` or `Bot:`, or give JSON, or an export's CSV."
  fr: "Commencez chaque message par `Client :` ou `Bot :`, ou donnez du JSON, ou un export en CSV."
long_row:
  en: "This row has more cells than the header."
  fr: "Cette ligne a plus de cellules que l’en-tête."
long_row_fix:
  en: "Export it again."
  fr: "Refaites l’export."
not_a_conversation:
  en: "This is not a conversation."
  fr: "Ce n’est pas une conversation."
preamble:
  en: "What comes before the first speaker is left out."
  fr: "Ce qui précède le premier message est laissé de côté."
stranger:
  en: "`{who}` is no known speaker, so that this goes on the message above."
  fr: "`{who}` n’est pas un interlocuteur connu, donc cette ligne prolonge le message précédent."
stranger_fix:
  en: "Write `Client:` or `Bot:`."
  fr: "Écrivez `Client :` ou `Bot :`."
empty:
  en: "There is no conversation here."
  fr: "Il n’y a ici aucune conversation."
unreadable:
  en: "This cannot be read: {value}"
  fr: "Ceci ne peut pas être lu : {value}"
no_user:
  en: "This conversation holds no message from a user."
  fr: "Cette conversation ne contient aucun message d’un utilisateur."
left_out:
  en: "It is left out."
  fr: "Cet élément est laissé de côté."
more_left_out:
  en: "{file}: {n} more {n:is|are} left out."
  fr: "{file} : {n} {n:autre élément est laissé|autres éléments sont laissés} de côté."
silent_trace:
  en: "No message from a user can be read in this trace."
  fr: "Aucun message d’un utilisateur n’est lisible dans cette trace."
silent_trace_fix:
  en: "Export it with its inputs and outputs, and have the bot record them."
  fr: "Exportez-la avec ses entrées et ses sorties, que le bot doit enregistrer."
no_tool:
  en: "This call names no tool."
  fr: "Cet appel ne nomme aucun outil."
too_many:
  en: "There are more conversations than the limit of {n:,}."
  fr: "Le nombre de conversations dépasse la limite de {n}."
too_many_fix:
  en: "Keep those that deserve a case."
  fr: "Gardez celles qui méritent un cas."
