no_key:
  en: "The environment variable `{vendor}_API_KEY` is not set."
  fr: "La variable d’environnement `{vendor}_API_KEY` n’est pas définie."
no_answer:
  en: "{server} gave no model's answer: {text}"
  fr: "{server} n’a pas renvoyé une réponse de modèle : {text}"
asked_before:
  en: "Asked in another way before, {why}"
  fr: "Interrogé d’abord d’une autre façon, {why}"
stopped:
  en: "The model stopped on an error."
  fr: "Le modèle s’est arrêté sur une erreur."
request:
  en: "{text} (request {name})"
  fr: "{text} (requête {name})"
quota:
  en: "The quota at {server} is spent: {text}"
  fr: "Le quota chez {server} est épuisé : {text}"
wrong_shape:
  en: "The model could not answer in the required shape."
  fr: "Le modèle n’a pas pu répondre dans la forme demandée."
incomplete:
  en: "The model's answer is `{status}`, not complete."
  fr: "La réponse du modèle n’est pas terminée : son état est `{status}`."
option_not_sent:
  en: "The Responses API has no `{option}`, so that option is not sent."
  fr: "L’API Responses ne connaît pas `{option}` : cette option n’est donc pas envoyée."
endless:
  en: "The model was still calling tools ({tools}) after {n} rounds. If it needs more, raise `max_rounds`."
  fr: "Le modèle appelait encore des outils ({tools}) au bout de {n} {n:tour|tours}. S’il lui en faut plus, augmentez `max_rounds`."
no_prompt:
  en: "`target.prompt` names no file: `{pattern}`."
  fr: "`target.prompt` ne désigne aucun fichier : `{pattern}`."
no_prompt_fix:
  en: "Put the prompt in a file, and give its path."
  fr: "Mettez le prompt dans un fichier, et indiquez son chemin."
