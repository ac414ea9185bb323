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
