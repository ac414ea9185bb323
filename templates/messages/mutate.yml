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
