# `init --from`, on a set of questions and answers.

replayed:
  en: "Of a chat history, only the user's messages are sent: the bot gives its own replies."
  fr: "D’un historique de conversation, seuls les messages de l’utilisateur sont envoyés : le bot donne ses propres réponses."
no_question:
  en: "Items with no question are left out: {numbers}."
  fr: "Les éléments sans question sont laissés de côté : {numbers}."
name_it:
  en: "Name the user's message `question` or `input`, and the answer `expected answer`."
  fr: "Nommez `question` le message de l’utilisateur, et `réponse attendue` la réponse."
no_list:
  en: "No list of questions is found here."
  fr: "Aucune liste de questions n’a été trouvée ici."
too_many_fix:
  en: "Split the set."
  fr: "Répartissez-les dans plusieurs fichiers."
only_notes:
  en: "Kept only as notes, which check nothing: {names}."
  fr: "Gardé seulement dans les notes, qui ne vérifient rien : {names}."
system_messages:
  en: "System messages are left out: the prompt is part of the bot."
  fr: "Les messages système sont laissés de côté : le prompt fait partie du bot."
last_answer:
  en: "Of a conversation's expected answers, only the last is kept."
  fr: "Parmi les réponses attendues d’une conversation, seule la dernière est gardée."
empty:
  en: "There is no question to import here."
  fr: "Il n’y a ici aucune question à importer."
place:
  en: "{file}, case {id}"
  fr: "{file}, cas {id}"
