unreadable:
  en: "`{text}` is not a shard."
  fr: "`{text}` ne désigne pas un lot."
unreadable_fix:
  en: "Write 2/8 for the second of eight."
  fr: "Écrivez 2/8 pour le deuxième lot sur huit."
shared:
  en: "This target's trials share one environment, so shards would disturb each other."
  fr: "Les essais de ce bot partagent un même environnement : les lots se gêneraient entre eux."
shared_fix:
  en: "Run the suite in one job, or set `isolated: true` if each session has its own."
  fr: "Exécutez la suite en une seule tâche, ou indiquez `isolated: true` si chaque session a son propre environnement."
none:
  en: "There is no shard to merge."
  fr: "Il n’y a aucun lot à fusionner."
none_fix:
  en: "Check that the shards' jobs ran."
  fr: "Vérifiez que les tâches des lots ont bien été exécutées."
whole:
  en: "This result is not a shard."
  fr: "Ce résultat n’est pas un lot."
whole_fix:
  en: "Make it with `--shard`."
  fr: "Produisez-le avec `--shard`."
other_total:
  en: "This shard is foreign: its number of shards differs from that of {first}."
  fr: "Ce lot vient d’une autre exécution : son nombre de lots diffère de celui de {first}."
other_commit:
  en: "This shard is foreign: its commit differs from that of {first}."
  fr: "Ce lot vient d’une autre exécution : son commit diffère de celui de {first}."
other_version:
  en: "This shard is foreign: its version of the bot differs from that of {first}."
  fr: "Ce lot vient d’une autre exécution : sa version du bot diffère de celle de {first}."
other_suite:
  en: "This shard is foreign: its suite differs from that of {first}."
  fr: "Ce lot vient d’une autre exécution : sa suite diffère de celle de {first}."
other_selection:
  en: "This shard is foreign: its selection of cases differs from that of {first}."
  fr: "Ce lot vient d’une autre exécution : sa sélection de cas diffère de celle de {first}."
other_fix:
  en: "Merge the shards of one run."
  fr: "Fusionnez les lots d’une même exécution."
twice:
  en: "Shard {index}/{total} is given twice, here and as {other}."
  fr: "Le lot {index}/{total} est donné deux fois : ici et dans {other}."
twice_fix:
  en: "Give each shard once."
  fr: "Donnez chaque lot une seule fois."
missing:
  en: "Missing shards: {shards}."
  fr: "Lots manquants : {shards}."
missing_fix:
  en: "Run them, then merge again."
  fr: "Exécutez-les, puis relancez la fusion."
