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
unknown_event:
  en: "evalbot has nothing to do on the event `{event}`."
  fr: "evalbot n’a rien à faire sur l’événement `{event}`."
known_events:
  en: "It knows {events}."
  fr: "Il connaît {events}."
needs_permission:
  en: "{why} The workflow needs the permission `{permission}`."
  fr: "{why} Le workflow a besoin de la permission `{permission}`."
answered:
  en: "GitHub answered {code}."
  fr: "GitHub a répondu {code}."
answered_with:
  en: "GitHub answered {code}: {text}."
  fr: "GitHub a répondu {code} : « {text} »."
unreachable:
  en: "GitHub could not be reached ({kind})."
  fr: "Impossible de joindre GitHub ({kind})."
unreadable:
  en: "GitHub's answer could not be read."
  fr: "La réponse de GitHub est illisible."
too_large:
  en: "It is larger than {size} MB."
  fr: "Sa taille dépasse {size} Mo."
not_a_repository:
  en: "`{name}` is not a repository."
  fr: "`{name}` n’est pas un dépôt."
not_a_repository_fix:
  en: "Write OWNER/NAME."
  fr: "Écrivez PROPRIÉTAIRE/NOM."
no_token:
  en: "GitHub gives artifacts only to a token: set GITHUB_TOKEN, or run `gh auth login`."
  fr: "GitHub ne donne les artefacts qu’avec un jeton : définissez GITHUB_TOKEN, ou lancez `gh auth login`."
token_must_read:
  en: "The token must be able to read the actions of {repository}."
  fr: "Le jeton doit pouvoir lire les actions de {repository}."
artifact_lacks:
  en: "This artifact holds no {file}."
  fr: "Cet artefact ne contient pas de {file}."
folder_unwritten:
  en: "The result folder could not be written: {why}."
  fr: "Impossible d’écrire le dossier du résultat : {why}."
not_uploaded:
  en: "The result was not uploaded. {why}"
  fr: "Le résultat n’a pas été déposé. {why}"
no_artifact_service:
  en: "This server, like GitHub Enterprise Server, offers evalbot no artifact service. Keep main's results with `archive.branch`."
  fr: "Ce serveur, comme GitHub Enterprise Server, n’offre pas de service d’artefacts à evalbot. Conservez les résultats de main avec `archive.branch`."
no_upload_in_run:
  en: "The runner offers no upload to a `run:` step: use the Action."
  fr: "Une étape `run:` ne peut pas déposer d’artefact : utilisez l’Action."
token_cannot_upload:
  en: "The runner's token does not allow uploads."
  fr: "Le jeton de cette tâche ne permet pas de déposer un artefact."
upload_declined:
  en: "GitHub's artifact service declined it."
  fr: "Le service d’artefacts de GitHub l’a refusé."
baseline_unfinished:
  en: "No baseline was saved, as the run did not finish."
  fr: "Aucune référence n’a été enregistrée, car l’exécution n’est pas allée au bout."
baseline_unsaved:
  en: "No baseline was saved, so pull requests will run main themselves. {why}"
  fr: "Aucune référence n’a été enregistrée : les pull requests exécuteront donc main elles-mêmes. {why}"
history_too_large:
  en: "This result is too large for git, so the history branch gets its figures alone."
  fr: "Ce résultat est trop volumineux pour git : la branche d’historique ne reçoit que ses chiffres."
history_not_added:
  en: "The result was not added to the history. {why}"
  fr: "Le résultat n’a pas été ajouté à l’historique. {why}"
history_not_written:
  en: "The result was not added to the history, which needs `contents: write`. {why}"
  fr: "Le résultat n’a pas été ajouté à l’historique, qui demande `contents: write`. {why}"
baseline_partial:
  en: "It is partial, or not what its name says."
  fr: "Elle est partielle, ou ne correspond pas à son nom."
history_unread:
  en: "The history branch could not be read. {why}"
  fr: "Impossible de lire la branche d’historique. {why}"
history_passed_over:
  en: "A result of the history branch was passed over. {why}"
  fr: "Un résultat de la branche d’historique a été écarté. {why}"
drift_issue_stale:
  en: "The drift issue could not be kept up to date. {why}"
  fr: "Impossible de tenir à jour le ticket de dérive. {why}"
empty_workspace:
  en: "The workspace is empty."
  fr: "L’espace de travail est vide."
empty_workspace_fix:
  en: "Add actions/checkout before this step."
  fr: "Ajoutez actions/checkout avant cette étape."
config_outside:
  en: "The input `config` leads outside the workspace: {path}."
  fr: "Le paramètre `config` mène hors de l’espace de travail : {path}."
other_commit:
  en: "The workspace holds commit {commit}, which is not this pull request."
  fr: "L’espace de travail contient le commit {commit}, qui n’est pas celui de cette pull request."
other_commit_fix:
  en: "Run evalbot on `pull_request`, after a checkout with no `ref`."
  fr: "Lancez evalbot sur `pull_request`, après un checkout sans `ref`."
no_base:
  en: "The base could not be found on `{branch}`. {why}"
  fr: "Le commit de base est introuvable sur `{branch}`. {why}"
comments_unread:
  en: "The comments could not be read. {why}"
  fr: "Impossible de lire les commentaires. {why}"
moved_on:
  en: "The pull request has moved on, so its comment is left to the newer run."
  fr: "La pull request a changé depuis : son commentaire est laissé à l’exécution plus récente."
fork_cannot_post:
  en: "A fork's run never has it: add the follow-up workflow for forks."
  fr: "L’exécution d’un fork ne l’a jamais : ajoutez le workflow de suivi pour les forks."
not_posted:
  en: "The comment could not be posted, so read the job summary. {why}"
  fr: "Le commentaire n’a pas pu être publié : lisez le résumé de la tâche. {why}"
event_without_run:
  en: "This `workflow_run` event holds no run."
  fr: "Cet événement `workflow_run` ne contient pas d’exécution."
artifact_not_posted:
  en: "The artifact {name} was not posted. {why}"
  fr: "L’artefact {name} n’a pas été publié. {why}"
other_result:
  en: "It is not the result of this pull request's commit."
  fr: "Ce n’est pas le résultat du commit de cette pull request."
not_a_workflow:
  en: "`evalbot action` runs inside a GitHub workflow, and this is not one."
  fr: "`evalbot action` s’exécute dans un workflow GitHub, et ce n’en est pas un."
not_a_workflow_fix:
  en: "On your own machine, run `evalbot check --base main`."
  fr: "Sur votre propre machine, lancez `evalbot check --base main`."
shard_and_merge:
  en: "The inputs `shard` and `merge` belong to two different jobs."
  fr: "Les paramètres `shard` et `merge` vont dans deux tâches différentes."
not_a_flag:
  en: "The input `{name}` is `{value}`."
  fr: "Le paramètre `{name}` vaut `{value}`."
not_a_flag_fix:
  en: "Write true or false."
  fr: "Écrivez `true` ou `false`."
not_an_event:
  en: "This is not a GitHub event ({place}: {why})."
  fr: "Ceci n’est pas un événement GitHub ({place} : {why})."
event_without_pull_request:
  en: "This `{event}` event holds no pull request."
  fr: "Cet événement `{event}` ne contient pas de pull request."
fork_with_secrets:
  en: "Under `pull_request_target`, a fork's code would run with your secrets."
  fr: "Sous `pull_request_target`, le code d’un fork s’exécuterait avec vos secrets."
fork_with_secrets_fix:
  en: "Use `pull_request`, and the follow-up workflow for forks."
  fr: "Utilisez `pull_request`, et le workflow de suivi pour les forks."
event_without_group:
  en: "This `merge_group` event holds no merge group."
  fr: "Cet événement `merge_group` ne contient pas de groupe de fusion."
queue_unread:
  en: "The queue could not be read, so what was accepted ahead does not count. {why}"
  fr: "Impossible de lire la file de fusion : ce qui a été accepté plus haut dans la file ne compte donc pas. {why}"
queued_unread:
  en: "A queued pull request could not be read. {why}"
  fr: "Impossible de lire une pull request de la file de fusion. {why}"
fetch_failed:
  en: "The base commit could not be fetched. It needs `contents: read`. {why}"
  fr: "Impossible de récupérer le commit de base. Il faut la permission `contents: read`. {why}"
shard_lost:
  en: "Shard {index}/{total} was not uploaded, so it cannot be merged."
  fr: "Le lot {index}/{total} n’a pas été déposé : il ne peut donc pas être fusionné."
shards_unlisted:
  en: "The shards could not be listed. {why}"
  fr: "Impossible de lister les lots. {why}"
shards_foreign:
  en: "These shards are foreign: they were run on another commit."
  fr: "Ces lots ne sont pas les bons : ils ont été exécutés sur un autre commit."
title_bad_file:
  en: "a file needs fixing"
  fr: "un fichier est à corriger"
problem:
  en: "`{place}`: {text}"
  fr: "`{place}` : {text}"
bug:
  en: "This is a bug in evalbot (`{kind}`), not a mistake of yours. The job's log has the details."
  fr: "C’est un bogue d’evalbot (`{kind}`), et non une erreur de votre part. Le journal de la tâche en donne le détail."
