title_untouched:
  en: "nothing to evaluate"
  fr: "rien à évaluer"
untouched:
  en: "This change touches no watched file, so the bot was not called."
  fr: "Cette modification ne touche aucun fichier surveillé : le bot n’a donc pas été appelé."
watched:
  en: "The watched files are:"
  fr: "Les fichiers surveillés sont :"
title_bad_input:
  en: "the configuration needs fixing"
  fr: "la configuration est à corriger"
bad_input:
  en: "There is no verdict until this is fixed."
  fr: "Il n’y aura pas de verdict tant que ceci n’est pas corrigé."
title_failure:
  en: "no verdict"
  fr: "pas de verdict"
failure:
  en: "evalbot could not finish its job."
  fr: "evalbot n’a pas pu aller au bout."
see_job:
  en: "See the job"
  fr: "Voir l’exécution"
title_no_result:
  en: "no report for the latest commit"
  fr: "pas de rapport pour le dernier commit"
no_result:
  en: "The run for `{commit}` left no result to show: either it touched no watched file, or it failed. Its check says which."
  fr: "L’exécution sur `{commit}` n’a laissé aucun résultat à montrer : soit aucun fichier surveillé n’a changé, soit elle a échoué. Son statut le précise."
nothing_to_post:
  en: "That run has no new result for an open pull request."
  fr: "Cette exécution n’a pas de nouveau résultat pour une pull request ouverte."
title_drift:
  en: "the bot has drifted from its baseline"
  fr: "le bot a dérivé par rapport à sa référence"
shard_done:
  en: "Shard {index}/{total} is uploaded. The merge job gives the verdict."
  fr: "Le lot {index}/{total} est déposé. Le verdict viendra de la tâche de fusion."
shard_idle:
  en: "No code changed, so the merge job uses the last result."
  fr: "Le code n’a pas changé : la tâche de fusion reprend le dernier résultat."
search_failed:
  en: "The stored baselines could not be searched. {why}"
  fr: "Impossible de chercher parmi les références enregistrées. {why}"
baseline_unusable:
  en: "A stored baseline was passed over. {why}"
  fr: "Une référence enregistrée a été écartée. {why}"
base_unfetched:
  en: "The base commit `{commit}` could not be fetched, so main was not run."
  fr: "Impossible de récupérer le commit de base `{commit}` : main n’a donc pas été exécutée."
outdated_merge:
  en: "GitHub gave this run an outdated test merge, which is not that of {commit} into {branch}. Push a commit, or close the pull request and reopen it: a re-run would get the same merge."
  fr: "GitHub a donné à cette exécution une fusion d’essai périmée, qui n’est pas celle de {commit} dans {branch}. Poussez un commit, ou fermez puis rouvrez la pull request : une relance recevrait la même fusion."
base_other_env:
  en: "Main's version was not run: the workflow changes `{variable}`, and main would get the new value too."
  fr: "La version de main n’a pas été exécutée : le workflow change `{variable}`, et main recevrait aussi la nouvelle valeur."
base_in_lfs:
  en: "Main's version was not run: `{file}` is kept in Git LFS."
  fr: "La version de main n’a pas été exécutée : `{file}` est stocké dans Git LFS."
other_version:
  en: "This version of the bot has no baseline, so the newest one serves, from {date}: a difference may come from an edit, not from a drift."
  fr: "Cette version du bot n’a pas de référence. C’est la plus récente qui sert, datée du {date} : un écart peut venir d’une modification plutôt que d’une dérive."
label_outdated:
  en: "The label `{label}` was put on before what now blocks was listed. To accept that too, remove the label and put it on again."
  fr: "L’étiquette `{label}` a été posée avant que ce qui bloque ne soit signalé. Pour l’accepter aussi, retirez l’étiquette puis remettez-la."
label_refused:
  en: "The label `{label}` does not count: `{who}`, who put it on, has no write access."
  fr: "L’étiquette `{label}` ne compte pas : `{who}`, qui l’a posée, n’a pas de droit d’écriture."
label_unverified:
  en: "The label `{label}` does not count: GitHub did not say who put it on, or with what rights."
  fr: "L’étiquette `{label}` ne compte pas : GitHub n’a pas indiqué qui l’a posée, ni avec quels droits."
no_secrets_fork:
  en: "GitHub gives no secret to a fork's run. If the bot needs one, a maintainer can read the change, push it to a branch of this repository (`gh pr checkout {number}`) and open a pull request from there."
  fr: "GitHub ne donne aucun secret aux exécutions venant d’un fork. S’il en faut un au bot, un mainteneur peut relire la modification, la pousser sur une branche de ce dépôt (`gh pr checkout {number}`) et ouvrir une pull request depuis celle-ci."
no_secrets_dependabot:
  en: "Dependabot's runs get only Dependabot's own secrets. If the bot needs one, a maintainer can add it under Settings, Secrets and variables, Dependabot, then run this job again."
  fr: "Les exécutions de Dependabot ne reçoivent que ses propres secrets. S’il en faut un au bot, un mainteneur peut l’ajouter dans Settings, Secrets and variables, Dependabot, puis relancer cette tâche."
from_fork:
  en: "These replies were collected by the fork's own run, whose workflow the pull request can edit."
  fr: "Ces réponses ont été recueillies par l’exécution du fork, dont la pull request peut modifier le workflow."
