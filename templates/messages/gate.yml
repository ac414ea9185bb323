canned:
  en: "The target changes from `{was}` to `recorded`: canned replies would stand in for the bot."
  fr: "La cible passe de `{was}` à `recorded` : des réponses toutes faites remplaceraient le bot."
floor:
  en: "The rate of {criterion} is {rate}, under its floor of {floor}% (`gate.floors`)."
  fr: "Le taux « {criterion} » est de {rate}, sous son plancher de {floor} % (`gate.floors`)."
max_lost:
  en: "{n} {n:case is|cases are} lost, where `gate.max_lost` allows {most}."
  fr: "{n} cas {n:perdu|perdus}, alors que `gate.max_lost` en autorise {most}."
max_cost_growth:
  en: "The cost grew by {growth}%, where `gate.max_cost_growth` allows {most}%."
  fr: "Le coût augmente de {growth} %, alors que `gate.max_cost_growth` autorise {most} %."
max_latency_growth:
  en: "The median reply takes {growth}% longer, where `gate.max_latency_growth` allows {most}%."
  fr: "La réponse médiane prend {growth} % de temps en plus, alors que `gate.max_latency_growth` autorise {most} %."
broad:
  en: "Critical errors rose across the suite: {head} trials here ({now}%), against {base} on main ({was}%). Chance does not explain it."
  fr: "Les erreurs critiques augmentent sur toute la suite : {head} essais ici ({now} %), contre {base} sur main ({was} %). Le hasard ne l’explique pas."
outdated:
  en: "The knowledge base now says “{now}”, but the case `{case}` still expects “{fact}” and the bot still gives it."
  fr: "La base de connaissances dit maintenant « {now} », mais le cas `{case}` attend toujours « {fact} » et le bot le donne encore."
outdated_holdout:
  en: "A holdout case still expects a figure that the knowledge base has just replaced, and the bot still gives it."
  fr: "Un cas réservé attend toujours un chiffre que la base de connaissances vient de remplacer, et le bot le donne encore."
