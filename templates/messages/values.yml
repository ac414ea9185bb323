# A key that is unknown or missing, or a value of the wrong sort.

must_be_text:
  en: "{name} must be text, not {value}."
  fr: "{name} doit être du texte, et non {value}."
must_be_whole:
  en: "{name} must be a whole number, not {value}."
  fr: "{name} doit être un nombre entier, et non {value}."
must_be_number:
  en: "{name} must be a number, not {value}."
  fr: "{name} doit être un nombre, tel que 2 ou 0.5, et non {value}."
must_be_flag:
  en: "{name} must be true or false, not {value}."
  fr: "{name} doit être `true` ou `false`, et non {value}."
must_be_date:
  en: "{name} must be a date such as 2026-03-02, not {value}."
  fr: "{name} doit être une date, telle que 2026-03-02, et non {value}."
must_be_pairs:
  en: "{name} must be a set of `key: value` pairs, not {value}."
  fr: "{name} doit être un ensemble de paires `clé: valeur`, et non {value}."
must_be_list:
  en: "{name} must be a list, not {value}."
  fr: "{name} doit être une liste, et non {value}."
gt:
  en: "{name} must be more than {bound}, not {value}."
  fr: "{name} doit valoir plus de {bound}, et non {value}."
ge:
  en: "{name} must be at least {bound}, not {value}."
  fr: "{name} doit valoir au moins {bound}, et non {value}."
lt:
  en: "{name} must be less than {bound}, not {value}."
  fr: "{name} doit valoir moins de {bound}, et non {value}."
le:
  en: "{name} must be at most {bound}, not {value}."
  fr: "{name} doit valoir au plus {bound}, et non {value}."
this:
  en: "This"
  fr: "Cette valeur"
item:
  en: "An item of `{keys}`"
  fr: "Un élément de `{keys}`"
add:
  en: "Add it."
  fr: "Ajoutez-la."
add_with_type:
  en: "Add it, with its `type`."
  fr: "Ajoutez-la, avec son `type`."
missing:
  en: "The key `{key}` is missing."
  fr: "Il manque la clé `{key}`."
missing_in:
  en: "The key `{key}` is missing in `{keys}`."
  fr: "Il manque la clé `{key}` dans `{keys}`."
its_keys:
  en: "Its keys are: {keys}."
  fr: "Ses clés sont : {keys}."
unknown:
  en: "Unknown key {key}."
  fr: "La clé {key} est inconnue."
unknown_in:
  en: "Unknown key {key} in `{keys}`."
  fr: "La clé {key} est inconnue dans `{keys}`."
wrong:
  en: "{name} is wrong. {why}."
  fr: "{name} ne convient pas. {why}."
choices:
  en: "Use one of: {choices}."
  fr: "Choisissez parmi : {choices}."
pairs:
  en: "`key: value` pairs"
  fr: "un ensemble de paires `clé: valeur`"
list:
  en: "a list"
  fr: "une liste"
belongs_under:
  en: "It belongs under `{home}`."
  fr: "Sa place est sous `{home}`."
cannot_be:
  en: "{name} cannot be {value}."
  fr: "{name} ne peut pas valoir {value}."
empty:
  en: "{name} is empty."
  fr: "{name} est vide."
empty_fix:
  en: "Give it a value, or remove it."
  fr: "Donnez-lui une valeur, ou supprimez cet élément."
must_match:
  en: "It must match `{pattern}`."
  fr: "La valeur doit suivre le motif `{pattern}`."
not_text:
  en: "{name} must be text."
  fr: "{name} doit être du texte."
not_text_fix:
  en: "If it holds a colon or braces, put it in quotes."
  fr: "Si le texte contient un deux-points ou des accolades, mettez-le entre guillemets droits (\")."
refused:
  en: "{name}: {detail}."
  fr: "{name} ne convient pas (« {detail} »)."
