title:
  en: "{n} variants, compared on {cases} {cases:case|cases}"
  fr: "{n} variantes, comparées sur {cases} cas"
critical:
  en: "Cases with a critical error"
  fr: "Cas avec une erreur critique"
holdout:
  en: "Held-out cases with a critical error"
  fr: "Cas réservés avec une erreur critique"
tokens:
  en: "Tokens for one pass"
  fr: "Jetons pour un passage"
money:
  en: "Cost of one pass"
  fr: "Coût d’un passage"
median:
  en: "Latency, median"
  fr: "Latence, médiane"
p95:
  en: "Latency, 95th percentile"
  fr: "Latence, 95e centile"
chance:
  en: "≈ marks a difference from `{first}` that chance could explain. More cases or `trials` tell smaller ones apart."
  fr: "≈ signale un écart avec `{first}` que le hasard peut expliquer. Plus de cas ou de `trials` distinguent des écarts plus fins."
errors:
  en: "Critical errors"
  fr: "Erreurs critiques"
not_run:
  en: "`{name}` could not be run. {why}"
  fr: "`{name}` n’a pas pu être exécutée. {why}"
unanswered:
  en: "`{name}` did not answer {n} {n:case, which is|cases, which are} left out of every column. {why}"
  fr: "`{name}` n’a pas répondu à {n} cas, {n:écarté|écartés} de toutes les colonnes. {why}"
stopped:
  en: "`{name}` stopped before its last trial. {why}"
  fr: "`{name}` s’est arrêtée avant son dernier essai. {why}"
not_graded:
  en: "Some checks of `{name}` could not be graded. {why}"
  fr: "Certaines vérifications de `{name}` n’ont pas pu être notées. {why}"
no_usage:
  en: "The cost is unknown, as not every reply reports its `usage`."
  fr: "Le coût est inconnu, car les réponses n’indiquent pas toutes leur `usage`."
no_prices:
  en: "The cost in money is unknown. Give each variant its `prices`."
  fr: "Le coût en argent est inconnu. Donnez à chaque variante ses `prices`."
no_latency:
  en: "The latency is unknown, as the replies were not timed."
  fr: "La latence est inconnue, car les réponses n’ont pas été chronométrées."
none:
  en: "There are no `variants` to compare."
  fr: "Il n’y a aucune variante (`variants`) à comparer."
none_fix:
  en: "Add some, such as `variants: {{mini: {{model: a}}, large: {{model: b}}}}`."
  fr: "Ajoutez-en, par exemple `variants: {{mini: {{model: a}}, large: {{model: b}}}}`."
running:
  en: "Running `{name}`."
  fr: "Exécution de `{name}`."
