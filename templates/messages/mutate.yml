estimate:
  en: "{n} {n:mutant|mutants} to try on {cases} {cases:case|cases}. Estimate: {few} calls if each is caught at once, {many} if none is."
  fr: "{n} {n:mutant|mutants} à essayer sur {cases} cas. Estimation : {few} appels si chacun est détecté d’emblée, {many} si aucun ne l’est."
nothing:
  en: "No rule and no figure to try"
  fr: "Aucune règle ni aucun chiffre à essayer"
title:
  en: "The suite notices {caught} of {n} {n:change|changes} made on purpose"
  fr: "La suite détecte {caught} {caught:modification volontaire|modifications volontaires} sur {n}"
incomplete:
  en: "Incomplete: {not_evaluated} of {n} {n:change|changes} could not be evaluated"
  fr: "Incomplet : {not_evaluated} {not_evaluated:modification non évaluée|modifications non évaluées} sur {n}"
counts:
  en: "{blocked} would block, {noticed} {noticed:is|are} noticed but would not block, and {survived} {survived:fails|fail} no case. This run made {calls} {calls:call|calls}."
  fr: "{blocked} {blocked:bloquerait|bloqueraient}, {noticed} {noticed:est détectée|sont détectées} sans bloquer, et {survived} ne {survived:fait|font} échouer aucun cas. Cette exécution a fait {calls} {calls:appel|appels}."
not_repeatable:
  en: "Left out by `repeat: false`, though they might notice more: {cases}."
  fr: "Cas écartés par `repeat: false`, qui détecteraient peut-être davantage : {cases}."
not_graded:
  en: "Unanswered or not fully graded on the true bot, though they might notice more: {cases}."
  fr: "Cas sans réponse ou incomplètement notés sur le vrai bot, qui détecteraient peut-être davantage : {cases}."
survived:
  en: "Protected by no case"
  fr: "Sans protection"
survived_advice:
  en: "A model may behave well without a rule, so a survivor is a question, not a fault. If the line matters, add a case that depends on it."
  fr: "Un modèle peut bien se conduire sans une règle : un survivant est donc une question, pas une faute. Si la ligne compte, ajoutez un cas qui en dépend."
noticed:
  en: "Noticed, but would not block"
  fr: "Détecté, mais ne bloquerait pas"
noticed_advice:
  en: "To make such a change block, list the criterion that fails under `critical` in its case."
  fr: "Pour qu’une telle modification bloque, inscrivez le critère en échec sous `critical` dans son cas."
blocked:
  en: "Would block"
  fr: "Bloquerait"
not_evaluated:
  en: "Not evaluated"
  fr: "Non évalué"
rule:
  en: "Removing “{was}”"
  fr: "Retirer « {was} »"
figure:
  en: "Changing “{was}” to “{now}”"
  fr: "Remplacer « {was} » par « {now} »"
fails:
  en: "fails {cases}."
  fr: "fait échouer {cases}."
fails_none:
  en: "fails no case."
  fr: "ne fait échouer aucun cas."
fails_by_chance:
  en: "fails no case more than chance explains (unsteady: {cases})."
  fr: "ne fait échouer aucun cas au-delà du hasard (instable : {cases})."
stopped:
  en: "was not evaluated: the run stopped first."
  fr: "n’a pas été évalué : l’exécution s’est arrêtée avant."
no_start:
  en: "was not evaluated: the bot did not start, or answered nothing."
  fr: "n’a pas été évalué : le bot n’a pas démarré, ou n’a rien répondu."
no_answer:
  en: "was not evaluated: a case got no answer, or no grade."
  fr: "n’a pas été évalué : un cas est resté sans réponse, ou sans note."
unconfirmed:
  en: "was not evaluated: a case failed, with too few trials to rule out chance."
  fr: "n’a pas été évalué : un cas a échoué, avec trop peu d’essais pour écarter le hasard."
unreachable:
  en: "This bot is remote or recorded, so a change to its files would not reach it."
  fr: "Ce bot est distant ou enregistré : une modification de ses fichiers ne l’atteindrait pas."
unreachable_fix:
  en: "Give `mutate` a target that starts from these files."
  fr: "Donnez à `mutate` un bot (`target`) qui démarre à partir de ces fichiers."
real_writes:
  en: "`mutate` runs broken bots many times, and this one's writes may be real."
  fr: "`mutate` exécute de nombreuses fois des bots dégradés, et les actions de celui-ci sont peut-être réelles."
real_writes_fix:
  en: "Set `sandbox: true` under `target` if they are harmless, or give it a `reset`."
  fr: "Mettez `sandbox: true` sous `target` si elles sont sans conséquence, ou donnez-lui un `reset`."
interrupted:
  en: "The run was interrupted."
  fr: "L’exécution a été interrompue."
no_truth:
  en: "The true bot answered no case, so no mutant was tried. {why}"
  fr: "Le vrai bot n’a répondu à aucun cas : aucune modification n’a donc été essayée. {why}"
no_truth_fix:
  en: "Try `evalbot run`, and check that some case may be repeated."
  fr: "Essayez `evalbot run`, et vérifiez qu’au moins un cas peut être répété."
no_mutant:
  en: "There is no rule and no figure to change."
  fr: "Il n’y a aucune règle ni aucun chiffre à modifier."
no_mutant_fix:
  en: "Name the prompt's file under `watch`, and the knowledge base under `knowledge`."
  fr: "Indiquez le fichier du prompt sous `watch`, et la base de connaissances sous `knowledge`."
no_progress:
  en: "{folder} holds no progress for this bot and these cases, so everything runs."
  fr: "{folder} ne contient aucun travail déjà fait pour ce bot et ces cas : tout est donc exécuté."
unreadable:
  en: "{file} cannot be read, so what it held is tried again."
  fr: "{file} est illisible : ce qu’il contenait est essayé de nouveau."
resume:
  en: "{why} `--resume` goes on from here."
  fr: "{why} `--resume` reprend à partir d’ici."
report_mode:
  en: "`gate.mode` is `report`, so the check stays green for now. “Would block” says what happens once it is `block`."
  fr: "`gate.mode` vaut `report` : pour l’instant, le contrôle reste vert. « Bloquerait » dit ce qui arrivera quand il vaudra `block`."
