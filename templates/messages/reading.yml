and:
  en: "{first} and {last}"
  fr: "{first} et {last}"
own:
  en: "{name}"
  fr: "le critère {name}"
rose:
  en: "{criteria} rose"
  fr: "{criteria} {n:progresse|progressent}"
fell:
  en: "{criteria} fell"
  fr: "{criteria} {n:recule|reculent}"
flat:
  en: "no rate moved"
  fr: "aucun taux ne bouge"
noise:
  en: "no rate moved beyond noise"
  fr: "aucun taux ne bouge au-delà du bruit"
fails:
  en: "failed on {criterion} where that is critical"
  fr: "a échoué sur {criterion} là où c’est critique"
more_often:
  en: "{harm}, clearly more often than on main"
  fr: "{harm}, nettement plus souvent que sur main"
masked:
  en: "by the cases as they stand on main, {harm}, and only an edit of the suite hides it"
  fr: "d’après les cas tels qu’ils sont sur main, {harm}, et seule une modification de la suite le masque"
known:
  en: "{harm}, as it does on main, and no critical error is allowed here"
  fr: "{harm}, comme sur main, alors qu’aucune erreur critique n’est tolérée ici"
held_out_critical:
  en: "the holdout cases show {n} critical {n:error|errors}"
  fr: "les cas réservés montrent {n} {n:erreur critique|erreurs critiques}"
accepted:
  en: "{harm}, which the team has accepted"
  fr: "{harm}, ce que l’équipe a accepté"
unconfirmed:
  en: "{harm}, but too rarely to be confirmed"
  fr: "{harm}, mais trop rarement pour conclure"
uncompared:
  en: "{harm}, with nothing on main to compare"
  fr: "{harm}, sans rien sur main à quoi comparer"
gate.canned:
  en: "the bot is replaced by recorded replies"
  fr: "le bot est remplacé par des réponses enregistrées"
gate.floor:
  en: "a rate is under the floor that the gate sets"
  fr: "un taux est sous le plancher fixé"
gate.max_lost:
  en: "more cases are lost than the gate allows"
  fr: "il y a plus de cas perdus que permis"
gate.max_cost_growth:
  en: "the cost grew more than the gate allows"
  fr: "le coût augmente plus que permis"
gate.max_latency_growth:
  en: "replies slowed down more than the gate allows"
  fr: "les réponses ralentissent plus que permis"
clean:
  en: "no critical error showed in {n} {n:case|cases}, which is information, not proof"
  fr: "aucune erreur critique sur {n} cas, ce qui est un indice, pas une garantie"
none_new:
  en: "no new critical error showed in {n} {n:case|cases}"
  fr: "aucune nouvelle erreur critique sur {n} cas"
only_known:
  en: "no new critical error showed in {of} {of:case|cases}, and {n} known {n:one remains|ones remain}"
  fr: "aucune nouvelle erreur critique sur {of} cas, et il en reste {n} déjà {n:connue|connues}"
resolved:
  en: "{n} of {of} {of:case|cases} {n:is|are} resolved"
  fr: "{n} cas sur {of} {n:est résolu|sont résolus}"
all:
  en: ", all tagged `{tag}`"
  fr: ", toujours sous l’étiquette `{tag}`"
most:
  en: ", mostly tagged `{tag}`"
  fr: ", surtout sous l’étiquette `{tag}`"
none_evaluated:
  en: "the bot answered no case, so nothing was judged"
  fr: "le bot n’a répondu à aucun cas, donc rien n’a été jugé"
not_evaluated:
  en: "{n} of {of} cases got no answer from the bot, and evalbot does not pass what it did not evaluate"
  fr: "{n} cas sur {of} {n:est resté|sont restés} sans réponse du bot, et evalbot ne valide pas ce qu’il n’a pas évalué"
simulator_failed:
  en: "the simulator failed in {n} of {of} {of:case|cases}, and evalbot does not pass what it did not evaluate"
  fr: "le simulateur a échoué dans {n} cas sur {of}, et evalbot ne valide pas ce qu’il n’a pas évalué"
not_graded:
  en: "{criteria} could not be graded in {n} of {of} {of:case|cases}, and evalbot does not pass what it did not evaluate"
  fr: "impossible de noter {criteria} dans {n} cas sur {of}, et evalbot ne valide pas ce qu’il n’a pas évalué"
holdout_gaps:
  en: "{n} holdout {n:case|cases} could not be judged, and evalbot does not pass what it did not evaluate"
  fr: "impossible de juger {n} cas {n:réservé|réservés}, et evalbot ne valide pas ce qu’il n’a pas évalué"
unjudged:
  en: "these figures do not cover all that had to be checked, and evalbot does not pass what it did not evaluate"
  fr: "ces chiffres ne couvrent pas tout ce qu’il fallait vérifier, et evalbot ne valide pas ce qu’il n’a pas évalué"
broad:
  en: "critical errors rose across many cases, from {was}% to {now}% of the trials"
  fr: "les erreurs critiques augmentent sur de nombreux cas, de {was} % à {now} % des essais"
main_silent:
  en: "main could not be run, so nothing tells whether this is new"
  fr: "main n’a pas pu être exécuté, donc rien ne dit si c’est nouveau"
critical_errors:
  en: "critical errors"
  fr: "les erreurs critiques"
cannot_tell:
  en: "the trials cannot tell whether {what} really changed"
  fr: "pour {what}, les essais ne permettent pas de trancher"
gate.outdated:
  en: "the bot still says “{fact}”, where the knowledge base now says “{now}”, and its case still expects that ({case})"
  fr: "le bot dit encore « {fact} », alors que la base de connaissances dit maintenant « {now} », et son cas l’attend toujours ({case})"
gate.outdated_holdout:
  en: "the bot still gives a figure that the knowledge base has replaced"
  fr: "le bot donne encore un chiffre que la base de connaissances a remplacé"
semicolon:
  en: "; "
  fr: " ; "
named:
  en: "“{name}”"
  fr: "le critère « {name} »"
once:
  en: "the bot {deed}, in the case “{case}”"
  fr: "le bot {deed}, dans le cas « {case} »"
in_cases:
  en: "the bot {deed}, in {n} {n:case|cases}"
  fr: "le bot {deed}, dans {n} cas"
and_others:
  en: "{harm}, and made {n} other critical {n:error|errors}"
  fr: "{harm}, et a commis {n} {n:autre erreur critique|autres erreurs critiques}"
lost:
  en: "the bot now fails {n} {n:case|cases} that it passed on main"
  fr: "le bot échoue désormais sur {n} cas qu’il réussissait sur main"
faults:
  en: "the suite has {n} {n:fault|faults} to mend"
  fr: "la suite a {n} {n:défaut|défauts} à corriger"
bot_behind:
  en: "the bot still says “{was}”, where the knowledge base now says “{now}” ({case})"
  fr: "le bot dit encore « {was} », alors que la base de connaissances dit maintenant « {now} » ({case})"
case_behind:
  en: "a case is out of date ({case}): it still expects “{was}”, where the knowledge base and the bot now say “{now}”"
  fr: "un cas n’est plus à jour ({case}) : il attend encore « {was} », alors que la base de connaissances et le bot disent maintenant « {now} »"
case_alone_behind:
  en: "a case is out of date ({case}): it still expects “{was}”, where the knowledge base now says “{now}”"
  fr: "un cas n’est plus à jour ({case}) : il attend encore « {was} », alors que la base de connaissances dit maintenant « {now} »"
both_follow:
  en: "the bot and its cases follow the change from “{was}” to “{now}”"
  fr: "le bot et ses cas suivent le passage de « {was} » à « {now} »"
while:
  en: "{first}, while {last}"
  fr: "{first}, tandis que {last}"
