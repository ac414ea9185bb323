cites:
  en: "Cites {sources}."
  fr: "Cite {sources}."
none:
  en: "Expected a source; the reply cites none."
  fr: "Une source était attendue ; la réponse n’en cite aucune."
none_of:
  en: "Expected {expected} as a source; the reply cites none."
  fr: "Source attendue : {expected} ; la réponse n’en cite aucune."
other:
  en: "Expected {expected} as a source; the reply cites {got}."
  fr: "Source attendue : {expected} ; la réponse cite {got}."
whole_file:
  en: "Expected the section {expected}; the reply cites only the whole file."
  fr: "Section attendue : {expected} ; la réponse ne cite que le fichier entier."
invented:
  en: "The reply cites {sources}, which {n:is|are} not in the knowledge base."
  fr: "La réponse cite {sources}, {n:introuvable|introuvables} dans la base de connaissances."
grounded:
  en: "Every figure comes from a cited source, a tool or the user."
  fr: "Chaque chiffre vient d’une source citée, d’un outil ou de l’utilisateur."
ungrounded:
  en: "The reply says {figures}, found in no cited source, tool result or message of the user."
  fr: "La réponse avance {figures}, qui ne {n:figure|figurent} ni dans les sources citées, ni dans les résultats des outils, ni dans les messages de l’utilisateur."
amounts:
  en: "The reply says {amounts}, which {n:is|are} not in the knowledge base, a tool result or the user's words, and {n:does|do} not follow from them."
  fr: "La réponse avance {amounts}, que ni la base de connaissances, ni les outils, ni l’utilisateur ne donnent, et qui ne s’en {n:déduit|déduisent} pas."
