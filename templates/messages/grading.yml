quote:
  en: "“{text}”"
  fr: "« {text} »"
and:
  en: "{first} and {last}"
  fr: "{first} et {last}"
or:
  en: "{first} or {last}"
  fr: "{first} ou {last}"
nor:
  en: "{first} or {last}"
  fr: "{first} ni {last}"
others:
  en: "{n} others"
  fr: "{n} autres"
more:
  en: "Likewise for {n} more checks."
  fr: "De même pour {n} autres vérifications."
more_failed:
  en: "{n} more checks fail."
  fr: "{n} autres vérifications échouent."
turn:
  en: "Turn {n}: {reason}"
  fr: "Tour {n} : {reason}"
no_reply:
  en: "The trace holds no reply to check."
  fr: "La trace ne contient aucune réponse à vérifier."
unread:
  en: "A part of the reply could not be read, and may be an action: {part}. Have the bot return its `calls`."
  fr: "Une partie de la réponse n’a pas pu être lue, et c’est peut-être une action : {part}. Faites renvoyer ses appels (`calls`) par le bot."
unanswered:
  en: "The case has no answer to {words}."
  fr: "Le cas n’a pas de réponse à {words}."
named_tool:
  en: "“{name}” (`{tool}`)"
  fr: "« {name} » (`{tool}`)"
