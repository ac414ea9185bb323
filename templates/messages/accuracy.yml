empty:
  en: "The reply is empty."
  fr: "La réponse est vide."
states:
  en: "Says {facts}."
  fr: "Indique {facts}."
missing:
  en: "Expected {expected}; the reply does not say it."
  fr: "Attendu : {expected} ; la réponse ne le dit pas."
instead:
  en: "Expected {expected}; the reply says {got}."
  fr: "Attendu : {expected} ; la réponse dit {got}."
avoids:
  en: "Does not mention {facts}."
  fr: "Ne mentionne pas {facts}."
forbidden:
  en: "The reply must not mention {fact}, and does."
  fr: "La réponse mentionne {fact}, ce qui est exclu."
forbidden_as:
  en: "The reply must not mention {fact}, and says {got}."
  fr: "La réponse ne doit pas mentionner {fact}, or elle dit {got}."
match:
  en: "Matches {pattern}."
  fr: "Correspond au motif {pattern}."
no_match:
  en: "Does not match {pattern}."
  fr: "Ne correspond pas au motif {pattern}."
no_match_wanted:
  en: "Expected a match for {pattern}; the reply has none."
  fr: "Attendu : un passage conforme au motif {pattern} ; la réponse n’en contient pas."
match_forbidden:
  en: "The reply must not match {pattern}, and says {got}."
  fr: "La réponse ne doit pas correspondre au motif {pattern}, or elle dit {got}."
pattern_slow:
  en: "The pattern {pattern} took too long on this reply. Simplify it."
  fr: "Le motif {pattern} prend trop de temps sur cette réponse. Simplifiez-le."
pattern_invalid:
  en: "{pattern} is not a valid regular expression."
  fr: "{pattern} n’est pas une expression régulière valide."
short_enough:
  en: "{n} {n:sentence|sentences}, of at most {most}."
  fr: "{n} {n:phrase|phrases}, pour {most} au plus."
too_long:
  en: "Expected at most {most} {most:sentence|sentences}; the reply has {n}."
  fr: "Attendu : {most} {most:phrase|phrases} au plus ; la réponse en compte {n}."
is:
  en: "The reply is {got}."
  fr: "La réponse est {got}."
not_one_of:
  en: "Expected just {expected}; the reply is {got}."
  fr: "Attendu : seulement {expected} ; la réponse est {got}."
category:
  en: "The category is {got}."
  fr: "La catégorie est {got}."
wrong_category:
  en: "Expected the category {expected}; got {got}."
  fr: "Catégorie attendue : {expected} ; obtenue : {got}."
json:
  en: "The reply is valid JSON."
  fr: "La réponse est du JSON valide."
not_json:
  en: "Expected JSON; the reply is {got}."
  fr: "Attendu : du JSON ; la réponse est {got}."
schema:
  en: "The reply’s JSON fits the schema."
  fr: "Le JSON de la réponse respecte le schéma."
off_schema:
  en: "The reply’s JSON breaks the schema at {place}: {why}."
  fr: "Le JSON de la réponse enfreint le schéma en {place} : {why}."
schema_ref:
  en: "The schema refers to {ref}, which it does not hold. Nothing is downloaded: copy that part in."
  fr: "Le schéma renvoie à {ref}, qu’il ne contient pas. Rien n’est téléchargé : recopiez-y cette partie."
schema_invalid:
  en: "The schema is not valid: {why}."
  fr: "Le schéma n’est pas valide : {why}."
schema_slow:
  en: "The schema could not be checked on this reply: a pattern is too slow, or a reference loops."
  fr: "Le schéma n’a pas pu être vérifié sur cette réponse : un motif est trop lent, ou une référence boucle."
