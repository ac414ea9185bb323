stopped:
  en: "The run stopped early. {why}"
  fr: "L’exécution s’est arrêtée avant la fin. {why}"
partial:
  en: "This result is partial: it covers {n} of the suite's {of} cases, and is never a baseline."
  fr: "Ce résultat est partiel : il couvre {n} des {of} cas de la suite, et ne sert jamais de référence."
partial_compared:
  en: "The other cases were not run, so this comparison cannot pass."
  fr: "Les autres cas n’ont pas été exécutés, donc cette comparaison ne peut pas être validée."
drafts:
  en: "{n} draft {n:case waits|cases wait} for annotations, and {n:counts|count} for nothing until then."
  fr: "{n} {n:brouillon attend ses|brouillons attendent leurs} annotations, et ne {n:compte|comptent} pas d’ici là."
unverified:
  en: "Nothing checks that the remote bot serves this version: add `target.version`, or a stale bot may be what was tested."
  fr: "Rien ne vérifie que le bot distant sert cette version : ajoutez `target.version`, sinon c’est peut-être un ancien bot qui a été testé."
calls_unknown:
  en: "The bot did not report its `calls` in {n} {n:case|cases}: there, checks on calls are not graded and the guards that need calls are off."
  fr: "Le bot n’a pas indiqué ses appels (`calls`) dans {n} cas : les contrôles d’appels n’y sont pas notés, et les garde-fous qui en dépendent sont inactifs."
language_unread:
  en: "In {n} {n:case|cases} the bot replied in a language other than English or French: there, a false claim or a refusal is seen only through your own `claims` and `refusals`."
  fr: "Dans {n} cas, le bot a répondu dans une autre langue que le français ou l’anglais : une fausse annonce ou un refus n’y sont repérés que par vos propres `claims` et `refusals`."
faults:
  en: "{n} {n:trial|trials} got no answer, in cases that other trials did answer."
  fr: "{n} {n:essai est resté|essais sont restés} sans réponse, dans des cas où d’autres essais ont abouti."
main_gaps:
  en: "Main has no answer for {n} {n:case|cases}: {n:it leaves|they leave} both columns of the table, and a critical error there counts as new."
  fr: "Main n’a pas de réponse pour {n} cas : {n:il sort|ils sortent} des deux colonnes du tableau, et toute erreur critique y compte comme nouvelle."
no_base:
  en: "There is no baseline to compare with, so every critical error counts as new."
  fr: "Il n’y a aucune référence à laquelle comparer, donc toute erreur critique compte comme nouvelle."
former_failed:
  en: "{n} {n:case|cases} of main's suite, removed or edited here, could not be judged on this version, so the edit may hide an error."
  fr: "Impossible de juger sur cette version {n} cas de la suite de main, {n:supprimé ou modifié|supprimés ou modifiés} ici : la modification peut masquer une erreur."
former_untried:
  en: "{n} {n:case|cases} of main's suite, removed or edited here, {n:has|have} no reply from this version, so {n:was|were} not checked."
  fr: "{n} cas de la suite de main, {n:supprimé ou modifié|supprimés ou modifiés} ici, {n:n’a|n’ont} pas de réponse de cette version, et {n:n’a|n’ont} donc pas été {n:vérifié|vérifiés}."
same_bot:
  en: "The bot's watched files are the same as main's, so one set of replies serves both versions. If the bot did change, add those files to `watch`."
  fr: "Les fichiers surveillés du bot sont ceux de main : les mêmes réponses servent donc aux deux versions. Si le bot a changé, ajoutez les fichiers concernés à `watch`."
cost_unknown:
  en: "`gate.max_cost_growth` was not checked: it needs the replies of both versions to report their `usage`."
  fr: "`gate.max_cost_growth` n’a pas été vérifié : il faut que les réponses des deux versions indiquent leur `usage`."
latency_unknown:
  en: "`gate.max_latency_growth` was not checked: it needs both versions to be timed in one job, and recorded or reused replies are not."
  fr: "`gate.max_latency_growth` n’a pas été vérifié : il faut chronométrer les deux versions dans une même exécution, ce qui exclut les réponses enregistrées ou réutilisées."
latency_unsure:
  en: "The median reply took {growth}% longer, where `gate.max_latency_growth` allows {most}%. Chance could explain the excess, so it does not block."
  fr: "La réponse médiane a pris {growth} % de temps en plus, alors que `gate.max_latency_growth` autorise {most} %. Le hasard peut expliquer ce dépassement, qui ne bloque donc pas."
gate_loosened:
  en: "Main's `gate` is stricter than this one, and applies until this change is merged."
  fr: "Le réglage `gate` de main est plus strict que celui-ci, et s’applique jusqu’à la fusion."
max_calls:
  en: "Confirmations stopped at their budget of {n} calls (`gate.max_calls`), so the counts at hand decide."
  fr: "Les confirmations se sont arrêtées à leur budget de {n} appels (`gate.max_calls`) : les essais déjà faits décident."
stale_recording:
  en: "`{file}` changed, but the recording `{recording}` did not, so its replies are those of another bot. Record them again."
  fr: "`{file}` a changé, mais pas l’enregistrement `{recording}` : ses réponses sont celles d’un autre bot. Enregistrez-les de nouveau."
first:
  en: "Main has no evalbot configuration yet, so this one was run over main's files too."
  fr: "Main n’a pas encore de configuration evalbot : celle-ci a donc aussi été exécutée sur les fichiers de main."
first_alone:
  en: "This change adds evalbot, and main's files cannot be run with it: this first report does not block."
  fr: "Cette modification ajoute evalbot, et les fichiers de main ne peuvent pas être exécutés avec : ce premier rapport ne bloque pas."
older_baseline:
  en: "So the newest baseline serves, from {date}, though it is for an older version of the bot."
  fr: "C’est donc la référence la plus récente qui sert, datée du {date}, bien qu’elle porte sur une version antérieure du bot."
main_failed:
  en: "Main's version had a fault. {why}"
  fr: "La version de main a rencontré un problème. {why}"
main_unreachable:
  en: "Main's version cannot be run from here: give the target a `main_url` or a `start`."
  fr: "La version de main ne peut pas être exécutée d’ici : donnez à la cible un `main_url` ou un `start`."
base_unreadable:
  en: "Main's own suite could not be read, so main was not run. {why}"
  fr: "La suite de main est illisible, donc main n’a pas été exécutée. {why}"
base_hollow:
  en: "Main's version was not run: its commit of the submodule `{folder}` is not available here."
  fr: "La version de main n’a pas été exécutée : son commit du sous-module `{folder}` n’est pas disponible ici."
base_generated:
  en: "Main's version was not run: it needs `{file}`, which git does not hold."
  fr: "La version de main n’a pas été exécutée : il lui faut `{file}`, qui n’est pas dans git."
base_shared:
  en: "Main's version was not run: it would read this change's `{file}`. Name that file by a relative path."
  fr: "La version de main n’a pas été exécutée : elle lirait le `{file}` de cette modification. Désignez ce fichier par un chemin relatif."
base_lent:
  en: "Main's version was not run: the value of `{variable}` may come from this change to `{file}`."
  fr: "La version de main n’a pas été exécutée : la valeur de `{variable}` vient peut-être de cette modification de `{file}`."
base_steps:
  en: "Main's version was not run again: this change to `{file}` could alter its replies."
  fr: "La version de main n’a pas été rejouée : cette modification de `{file}` pourrait changer ses réponses."
base_packages:
  en: "Main's version was not run again: it would use the packages of this change to `{file}`. Give the target a `setup`."
  fr: "La version de main n’a pas été rejouée : elle utiliserait les paquets de cette modification de `{file}`. Donnez un `setup` à la cible."
base_settings:
  en: "Main's version was not run again: `{variable}` has changed since its baseline."
  fr: "La version de main n’a pas été rejouée : `{variable}` a changé depuis sa référence."
main_stopped:
  en: "Main's run stopped early, so nothing tells whether the critical errors below are new. {why}"
  fr: "L’exécution de main s’est arrêtée avant la fin, donc rien ne dit si les erreurs critiques ci-dessous sont nouvelles. {why}"
baseline_lacked:
  en: "In {n} {n:case|cases}, main run now shows an error that its stored baseline did not: chance, or a drift of the model. The fresh trials count, and the stored ones were set aside."
  fr: "Dans {n} cas, main relancé montre une erreur absente de sa référence : hasard, ou dérive du modèle. Les nouveaux essais comptent, et les anciens sont écartés."
baseline_held:
  en: "In {n} {n:case|cases}, main run now no longer shows an error that its stored baseline held, as after an outage. The fresh trials count. Run main's job again to renew the baseline."
  fr: "Dans {n} cas, main relancé ne montre plus une erreur présente dans sa référence, comme après une panne. Les nouveaux essais comptent. Relancez le job de main pour renouveler la référence."
baseline_unchecked:
  en: "In {n} {n:case|cases}, an error is known from main's stored baseline alone: main failed when asked to show it afresh."
  fr: "Dans {n} cas, une erreur n’est connue que par la référence de main : relancé pour la montrer, main a échoué."
mains_simulator:
  en: "Main's simulator, `{model}`, played the customer for both versions. The change to `simulator` counts once it is merged."
  fr: "Le simulateur de main, `{model}`, a joué le client pour les deux versions. La modification de `simulator` comptera une fois fusionnée."
