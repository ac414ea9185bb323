# Files that cannot be read, or hold no case.

save_as_utf8:
  en: "Save it as UTF-8 text."
  fr: "Enregistrez le fichier en UTF-8."
missing:
  en: "No such file."
  fr: "Ce fichier n’existe pas."
missing_fix:
  en: "Check its path."
  fr: "Vérifiez son chemin."
unreadable:
  en: "Cannot be read: {reason}."
  fr: "Lecture impossible : {reason}."
too_large:
  en: "The file is larger than the limit of {most} MB."
  fr: "Le fichier dépasse la limite de {most} Mo."
split:
  en: "Split it."
  fr: "Répartissez son contenu sur plusieurs fichiers."
badly_encoded:
  en: "This is not valid {encoding}."
  fr: "Ce texte n’est pas correctement encodé en {encoding}."
not_text:
  en: "This is not a text file."
  fr: "Ce n’est pas un fichier texte."
read_as_text:
  en: "It is read as plain text."
  fr: "Le document est lu comme du texte brut."
backs_nothing:
  en: "It can be cited, but backs nothing."
  fr: "Le document peut être cité, mais ne prouve aucun fait."
damaged:
  en: "This {kind} is damaged, too large once unpacked, or protected by a password."
  fr: "Ce {kind} est endommagé, trop volumineux une fois décompressé, ou protégé par un mot de passe."
damaged_fix:
  en: "Save it again."
  fr: "Enregistrez-le de nouveau."
scan:
  en: "This {kind} has no text: it may be a scan."
  fr: "Ce {kind} ne contient pas de texte : c’est peut-être un scan."
scan_fix:
  en: "Run text recognition (OCR) on it."
  fr: "Appliquez-lui une reconnaissance de texte (OCR)."
too_much_markup:
  en: "This document is larger than the limit of {most} MB of markup."
  fr: "Ce document dépasse la limite de {most} Mo de texte et de mise en forme."
too_large_unzipped:
  en: "This document is larger than the limit of {most} MB once unzipped."
  fr: "Ce document dépasse la limite de {most} Mo une fois décompressé."
too_many_pages:
  en: "This document is larger than the limit of {most} pages."
  fr: "Ce document dépasse la limite de {most} pages."
deep_tags:
  en: "The tags of this page are nested too deeply."
  fr: "Les balises de cette page sont trop imbriquées."
deep_tags_fix:
  en: "Close those that are left open."
  fr: "Fermez celles qui sont restées ouvertes."
at:
  en: "{place}: {cause}"
  fr: "{place} : {cause}"
more_problems:
  en: "There are more problems than these {most}."
  fr: "Seuls ces {most} problèmes sont affichés : il y en a d’autres."
more_warnings:
  en: "There are more warnings than these {most}."
  fr: "Seuls ces {most} avertissements sont affichés : il y en a d’autres."
one_not_text:
  en: "This is not text, so it is left out of the knowledge base."
  fr: "Ce fichier n’est pas du texte : il est écarté de la base de connaissances."
several_not_text:
  en: "This is not text, so it is left out of the knowledge base, like {n} more."
  fr: "Ce fichier n’est pas du texte : il est écarté de la base de connaissances, comme {n} {n:autre|autres}."
exclude:
  en: "Exclude such files with a pattern like '!**/*{suffix}'."
  fr: "Excluez ces fichiers avec un motif tel que `'!**/*{suffix}'`."
recalibrate:
  en: "Delete this file, then run `evalbot calibrate`."
  fr: "Supprimez ce fichier, puis lancez `evalbot calibrate`."
cannot_add:
  en: "This cannot be added without changing something else, such as what an alias shares."
  fr: "Cet ajout est impossible sans modifier autre chose, par exemple ce que partage un alias."
cannot_add_fix:
  en: "Add it by hand to `{place}`."
  fr: "Faites-le à la main dans `{place}`."
too_many_cases:
  en: "There are more cases than the limit of {most}."
  fr: "Le nombre de cas dépasse la limite de {most}."
case_number:
  en: "case number {n}"
  fr: "cas n° {n}"
format:
  en: "Cases are read from YAML, JSON, JSON Lines, CSV, TSV and XLSX only."
  fr: "Les cas se lisent seulement en YAML, JSON, JSON Lines, CSV, TSV et XLSX."
format_fix:
  en: "Give the file the matching suffix."
  fr: "Donnez au fichier l’extension qui lui correspond."
promptfoo_fix:
  en: "Convert it with `evalbot init --from {file}`."
  fr: "Convertissez-le avec `evalbot init --from {file}`."
promptfoo:
  en: "This looks like a promptfoo file."
  fr: "Ce fichier semble venir de promptfoo."
no_list:
  en: "The file holds {value}, not a list of cases."
  fr: "Le fichier contient {value}, et non une liste de cas."
no_list_fix:
  en: "Start each case with `- id:`."
  fr: "Commencez chaque cas par `- id:`."
split_suite:
  en: "Split the suite."
  fr: "Scindez la suite."
not_a_case:
  en: "{value} is not a case."
  fr: "{value} n’est pas un cas."
not_a_case_fix:
  en: "A case has `id`, `input` and `expect`."
  fr: "Un cas comporte `id`, `input` et `expect`."
no_case:
  en: "This file holds no case."
  fr: "Ce fichier ne contient aucun cas."
