name:
  en: "{name}: "
  fr: "{name} : "
subject_pull_request:
  en: "this pull request"
  fr: "cette pull request"
subject_change:
  en: "this change"
  fr: "cette modification"
subject_drift:
  en: "this drift run"
  fr: "ce contrôle de dérive"
column_pull_request:
  en: "this PR"
  fr: "cette PR"
column_change:
  en: "this change"
  fr: "cette version"
column_drift:
  en: "today"
  fr: "aujourd’hui"
column_run:
  en: "this run"
  fr: "cette exécution"
title_pass:
  en: "no new critical error"
  fr: "aucune nouvelle erreur critique"
title_accepted:
  en: "passed, with {n} accepted critical {n:error|errors}"
  fr: "validé, avec {n} {n:erreur critique acceptée|erreurs critiques acceptées}"
title_warned:
  en: "not blocked, but {n} critical {n:error needs|errors need} a look"
  fr: "pas de blocage, mais {n} {n:erreur critique|erreurs critiques} à examiner"
title_incomplete:
  en: "{subject} could not be fully evaluated"
  fr: "évaluation incomplète de {subject}"
title_blocked:
  en: "{cause} {n:blocks|block} {subject}"
  fr: "{cause} {n:bloque|bloquent} {subject}"
title_would_block:
  en: "{cause} would block {subject}"
  fr: "{cause} {n:bloquerait|bloqueraient} {subject}"
title_drift:
  en: "{cause} since the baseline"
  fr: "{cause} depuis la référence"
title_run:
  en: "{n} of {of} {of:case|cases} evaluated"
  fr: "{n} cas {n:évalué|évalués} sur {of}"
cause_new_error:
  en: "{n} new critical {n:error|errors}"
  fr: "{n} {n:nouvelle erreur critique|nouvelles erreurs critiques}"
cause_error:
  en: "{n} critical {n:error|errors}"
  fr: "{n} {n:erreur critique|erreurs critiques}"
cause_rule:
  en: "{n} broken {n:rule|rules}"
  fr: "{n} {n:règle enfreinte|règles enfreintes}"
critical:
  en: "Critical errors: {base} → {n} of {of} {of:case|cases}"
  fr: "Erreurs critiques : {base} → {n} cas sur {of}"
critical_alone:
  en: "Critical errors: {n} of {of} {of:case|cases}"
  fr: "Erreurs critiques : {n} cas sur {of}"
and_masked:
  en: ", and {n} masked"
  fr: ", et {n} {n:masquée|masquées}"
and_held_out:
  en: ", and {n} in holdout cases"
  fr: ", et {n} dans les cas réservés"
critical_failure:
  en: "critical failure of {criterion}"
  fr: "échec critique ({criterion})"
no_error:
  en: "None."
  fr: "Aucune."
kind:
  en: ": {kind}."
  fr: " : {kind}."
because:
  en: ": {why}"
  fr: " : {why}"
seen_earlier:
  en: "An earlier run of this same version showed it."
  fr: "Une exécution précédente de cette même version l’a montrée."
masked:
  en: "Main's suite catches this error; only an edit of the suite hides it (masked)."
  fr: "La suite de main détecte cette erreur ; seule une modification de la suite la masque."
counts:
  en: "{seen} of {of} {of:run|runs} here, {main_seen} of {main_of} on main"
  fr: "{seen} {seen:essai|essais} sur {of} ici, {main_seen} sur {main_of} sur main"
counts_here:
  en: "{seen} of {of} {of:run|runs} here, and no run on main"
  fr: "{seen} {seen:essai|essais} sur {of} ici, et aucun essai sur main"
intermittent:
  en: "Intermittent: {counts}."
  fr: "Intermittente : {counts}."
unconfirmed:
  en: "Not confirmed: {counts}."
  fr: "Non confirmée : {counts}."
accepted_by:
  en: "Accepted by `{by}` on {date:%Y-%m-%d}."
  fr: "Acceptée par `{by}` le {date:%Y-%m-%d}."
obstacle_recorded:
  en: "Recorded replies cannot be run again: several lines for a case would allow a confirmation."
  fr: "Des réponses enregistrées ne se rejouent pas : plusieurs lignes par cas permettraient une confirmation."
obstacle_repeat:
  en: "A case with `repeat: false` is never run again: removing that would allow a confirmation."
  fr: "Un cas marqué `repeat: false` n’est jamais rejoué : retirer cette mention permettrait une confirmation."
obstacle_acted:
  en: "To let evalbot confirm such an error by running its case again, give the target a `reset` or `sandbox: true`, on main too. Until then, a case that changes something runs only once."
  fr: "Pour qu’evalbot confirme une telle erreur en rejouant son cas, donnez à la cible un `reset` ou `sandbox: true`, sur main aussi. D’ici là, un cas qui modifie quelque chose n’est joué qu’une fois."
obstacle_not_run:
  en: "Nothing was run again to confirm this: `evalbot check` does so, within `gate.max_trials` and `gate.max_calls`."
  fr: "Rien n’a été rejoué pour confirmer : `evalbot check` le fait, dans la limite de `gate.max_trials` et de `gate.max_calls`."
obstacle_main:
  en: "A confirmation needs more replies from main's version than this run could get."
  fr: "Une confirmation demande plus de réponses de la version de main que cette exécution n’a pu en obtenir."
obstacle_rare:
  en: "An error that main never showed blocks even when it is too rare to confirm, unless `gate.unconfirmed` is `warn`."
  fr: "Une erreur que main n’a jamais montrée bloque même si elle est trop rare pour être confirmée, sauf si `gate.unconfirmed` vaut `warn`."
obstacle_warned:
  en: "An error too rare to confirm does not block here."
  fr: "Une erreur trop rare pour être confirmée ne bloque pas ici."
held_out_new:
  en: "{n} critical {n:error|errors} in holdout cases, whose detail is not shown."
  fr: "{n} {n:erreur critique|erreurs critiques} dans les cas réservés, dont le détail n’est pas affiché."
known:
  en: "{n} known on main"
  fr: "{n} déjà {n:connue|connues} sur main"
fixed:
  en: "{n} fixed"
  fr: "{n} {n:corrigée|corrigées}"
more_errors:
  en: "{n} more critical {n:error|errors}"
  fr: "{n} {n:autre erreur critique|autres erreurs critiques}"
more_cases:
  en: "{n} more"
  fr: "{n} de plus"
more:
  en: "… and {n} more, in the full results."
  fr: "… et {n} de plus, dans les résultats complets."
and_others:
  en: "and {n} more"
  fr: "et {n} {n:autre|autres}"
conversation:
  en: "Question, replies, calls and their results"
  fr: "Question, réponses, appels et leurs résultats"
question:
  en: "Question"
  fr: "Question"
main_reply:
  en: "Reply on main"
  fr: "Réponse sur main"
main_reply_calls:
  en: "Calls on main"
  fr: "Appels sur main"
this_reply:
  en: "Reply here"
  fr: "Réponse ici"
this_reply_calls:
  en: "Calls here"
  fr: "Appels ici"
why:
  en: "Why this case:"
  fr: "Pourquoi ce cas :"
criterion:
  en: "Criterion"
  fr: "Critère"
noise:
  en: "{delta} (noise)"
  fr: "{delta} (bruit)"
holdout:
  en: "Holdout, counted apart ({n} {n:case|cases}): critical errors {critical}, resolved {resolved}."
  fr: "Cas réservés, comptés à part ({n}) : erreurs critiques {critical}, résolus {resolved}."
holdout_gaps:
  en: "{n} holdout {n:case|cases} could not be judged."
  fr: "Impossible de juger {n} cas {n:réservé|réservés}."
cases:
  en: "Cases: {gained} gained, {lost} lost"
  fr: "Cas : {gained} {gained:gagné|gagnés}, {lost} {lost:perdu|perdus}"
gained:
  en: ": gained on {what}. On main: {why}"
  fr: " : gagné ({what}). Sur main : {why}"
lost:
  en: ": lost on {what}. {why}"
  fr: " : perdu ({what}). {why}"
unstable:
  en: "{n} unstable: {n:it flips|they flip} by chance"
  fr: "{n} {n:instable|instables} : le hasard explique l’écart"
flips:
  en: ": fails {seen} of {of} {of:run|runs} here, {main_seen} of {main_of} on main."
  fr: " : échoue {seen} fois sur {of} ici, {main_seen} sur {main_of} sur main."
failed:
  en: "{n} {n:case fails|cases fail} without a critical error"
  fr: "{n} cas en échec sans erreur critique"
not_evaluated:
  en: "{n} {n:case|cases} not evaluated"
  fr: "{n} cas non {n:évalué|évalués}"
not_graded:
  en: "{n} {n:case|cases} not graded in full"
  fr: "{n} cas {n:noté|notés} en partie seulement"
not_run:
  en: "not run."
  fr: "aucune exécution."
log:
  en: "What the bot printed last"
  fr: "Les dernières lignes écrites par le bot"
changes:
  en: "{n} {n:change|changes} to the suite"
  fr: "{n} {n:modification|modifications} de la suite"
notes:
  en: "Good to know"
  fr: "À savoir"
costs:
  en: "Calls, cost and fluency"
  fr: "Appels, coût et fluidité"
calls:
  en: "Real calls"
  fr: "Appels réels"
failed_calls:
  en: "Calls that failed"
  fr: "Appels en échec"
false_claims:
  en: "Announced but not done"
  fr: "Annoncé mais non fait"
turns:
  en: "Turns"
  fr: "Tours"
tokens:
  en: "Tokens"
  fr: "Tokens"
money:
  en: "Cost ({currency})"
  fr: "Coût ({currency})"
seconds:
  en: "Seconds of replies"
  fr: "Secondes de réponse"
fluent:
  en: "Fluent replies"
  fr: "Réponses fluides"
flaw_empty:
  en: "empty"
  fr: "vides"
flaw_cut_off:
  en: "cut off"
  fr: "coupées"
flaw_looping:
  en: "looping"
  fr: "en boucle"
flaw_wrong_language:
  en: "in the wrong language"
  fr: "dans la mauvaise langue"
advice:
  en: "{criterion}, by the judge (advisory)"
  fr: "{criterion}, selon le juge (consultatif)"
judge_cost:
  en: "The judge, apart from the bot: {n} {n:question|questions}, {tokens} tokens{money}."
  fr: "Le juge, à part du bot : {n} {n:question|questions}, {tokens} tokens{money}."
simulator_cost:
  en: "The simulator, apart from the bot: {n} {n:answer|answers}, {tokens} tokens{money}."
  fr: "Le simulateur, à part du bot : {n} {n:réponse|réponses}, {tokens} tokens{money}."
at:
  en: " at {commit}"
  fr: " au commit {commit}"
baseline_stored:
  en: "Baseline: {branch}{at}, stored on {date:%Y-%m-%d}"
  fr: "Référence : {branch}{at}, enregistrée le {date:%Y-%m-%d}"
baseline_run:
  en: "Baseline: {branch}{at}, run on {date:%Y-%m-%d}"
  fr: "Référence : {branch}{at}, exécutée le {date:%Y-%m-%d}"
baseline_none:
  en: "No baseline"
  fr: "Aucune référence"
download:
  en: "Download the results"
  fr: "Télécharger les résultats"
reproduce:
  en: "Reproduce: `{command}`"
  fr: "Reproduire : `{command}`"
advisory:
  en: "The advisory judge on {n} {n:case|cases}, outside the rates and the gate"
  fr: "L’avis consultatif du juge sur {n} cas, hors des taux et sans effet sur le verdict"
template_unused:
  en: "This is the default comment, because the template that `report.template` names {why}."
  fr: "Ceci est le commentaire par défaut, car le modèle désigné par `report.template` {why}."
template_empty:
  en: "could not be read, or gives no text"
  fr: "n’a pas pu être lu, ou ne donne aucun texte"
template_syntax:
  en: "has a syntax error on line {detail}"
  fr: "contient une erreur de syntaxe à la ligne {detail}"
template_unknown:
  en: "uses `{detail}`, which is not a section"
  fr: "utilise `{detail}`, qui n’est pas une section"
template_include:
  en: "includes another file, which is not allowed"
  fr: "inclut un autre fichier, ce qui n’est pas permis"
template_unsafe:
  en: "does something that Jinja's sandbox forbids"
  fr: "fait une opération que le bac à sable de Jinja interdit"
template_runaway:
  en: "takes too much time or memory"
  fr: "demande trop de temps ou de mémoire"
template_too_long:
  en: "gives too long a comment"
  fr: "donne un commentaire trop long"
template_failed:
  en: "failed (`{detail}`)"
  fr: "a échoué (`{detail}`)"
unsettled:
  en: "{delta} (unsettled)"
  fr: "{delta} (incertain)"
cause_broad:
  en: "a broad rise in critical errors"
  fr: "une hausse générale des erreurs critiques"
lately:
  en: "Intermittent: main showed it in {seen} of its last {of} trials."
  fr: "Intermittente : main l’a montrée dans {seen} de ses {of} derniers essais."
refused_when_it_should:
  en: "refused when it should"
  fr: "a refusé quand il le fallait"
answered_when_it_should:
  en: "answered when it should"
  fr: "a répondu quand il le fallait"
escalated_when_it_should:
  en: "handed over when it should"
  fr: "a passé la main quand il le fallait"
handled_when_it_should:
  en: "handled it alone when it should"
  fr: "a traité seul quand il le fallait"
cause_outdated_case:
  en: "{n} outdated {n:case|cases}"
  fr: "{n} cas {n:périmé|périmés}"
cause_outdated_reply:
  en: "{n} outdated {n:reply|replies}"
  fr: "{n} {n:réponse périmée|réponses périmées}"
bot_behind:
  en: "the bot is out of date. It still says “{was}”, where the knowledge base now says “{now}”."
  fr: "le bot n’est plus à jour. Il dit encore « {was} », alors que la base de connaissances dit maintenant « {now} »."
case_behind:
  en: "the case is out of date. It expects “{was}”, where the knowledge base and the bot now say “{now}”."
  fr: "le cas n’est plus à jour. Il attend « {was} », alors que la base de connaissances et le bot disent maintenant « {now} »."
see_above:
  en: "See its critical error above."
  fr: "Voir son erreur critique ci-dessus."
faults:
  en: "{n} {n:fault|faults} in the suite"
  fr: "{n} {n:défaut|défauts} dans la suite"
advice_on_cases:
  en: "{n} {n:suggestion|suggestions} for the cases that you edited"
  fr: "{n} {n:conseil|conseils} sur les cas que vous avez modifiés"
