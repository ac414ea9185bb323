and:
  en: "{first} and {last}"
  fr: "{first} et {last}"
but:
  en: "{first}, but {last}"
  fr: "{first}, mais {last}"
then:
  en: "{first}; {last}"
  fr: "{first} ; {last}"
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
resolution_flat:
  en: "resolution is flat"
  fr: "la résolution est stable"
now:
  en: "the bot now {what} ({case})"
  fr: "désormais le bot {what} ({case})"
does:
  en: "the bot {what} ({case})"
  fr: "le bot {what} ({case})"
calls:
  en: "calls `{tool}` without being asked"
  fr: "appelle `{tool}` sans qu’on le lui demande"
fails:
  en: "fails {criterion} where that is critical"
  fr: "échoue sur {criterion} dans un cas critique"
more_often:
  en: "a critical error is clearly more frequent than on main ({case}: {kind})"
  fr: "une erreur critique est nettement plus fréquente que sur main ({case} : {kind})"
new:
  en: "the bot makes {n} new critical {n:error|errors}"
  fr: "le bot commet {n} {n:nouvelle erreur critique|nouvelles erreurs critiques}"
masked:
  en: "an edit of the suite hides {n} new critical {n:error|errors}"
  fr: "une modification de la suite masque {n} {n:nouvelle erreur critique|nouvelles erreurs critiques}"
known:
  en: "the gate allows no critical error, and {n} known {n:one remains|ones remain}"
  fr: "aucune erreur critique n’est tolérée, et il en reste {n} déjà {n:connue|connues}"
held_out_critical:
  en: "the holdout cases show {n} critical {n:error|errors}"
  fr: "les cas réservés montrent {n} {n:erreur critique|erreurs critiques}"
accepted:
  en: "the bot makes {n} new critical {n:error|errors}, which the team has accepted"
  fr: "le bot commet {n} {n:nouvelle erreur critique|nouvelles erreurs critiques}, que l’équipe a {n:acceptée|acceptées}"
unconfirmed:
  en: "{n} new critical {n:error|errors} showed too rarely to be confirmed"
  fr: "{n} {n:nouvelle erreur critique est apparue|nouvelles erreurs critiques sont apparues} trop rarement pour conclure"
uncompared:
  en: "the bot makes {n} critical {n:error|errors}, with nothing on main to compare"
  fr: "le bot commet {n} {n:erreur critique|erreurs critiques}, sans rien sur main à quoi comparer"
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
critical:
  en: "{n} {n:has|have} a critical error"
  fr: "{n} {n:présente|présentent} une erreur critique"
all:
  en: ", all {place}"
  fr: ", toutes {place}"
both:
  en: ", both {place}"
  fr: ", toutes deux {place}"
most:
  en: ", {n} of them {place}"
  fr: ", dont {n} {place}"
in_tag:
  en: "in the `{tag}` cases"
  fr: "dans les cas `{tag}`"
on_tool:
  en: "through `{tool}`"
  fr: "par l’outil `{tool}`"
of_kind:
  en: "of one kind ({kind})"
  fr: "du même type ({kind})"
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
  en: "main could not be run, so nothing tells whether {n:this critical error is|these critical errors are} new"
  fr: "main n’a pas pu être exécuté, donc rien ne dit si {n:cette erreur critique est nouvelle|ces erreurs critiques sont nouvelles}"
critical_errors:
  en: "critical errors"
  fr: "les erreurs critiques"
cannot_tell:
  en: "; the trials cannot tell whether {what} really changed"
  fr: " ; pour {what}, les essais ne permettent pas de trancher"
gate.outdated:
  en: "the bot still gives a figure that the knowledge base has replaced, and the case `{case}` still expects it"
  fr: "le bot donne encore un chiffre que la base de connaissances a remplacé, et le cas `{case}` l’attend toujours"
gate.outdated_holdout:
  en: "the bot still gives a figure that the knowledge base has replaced"
  fr: "le bot donne encore un chiffre que la base de connaissances a remplacé"
