# `evalbot lint`, and its notes on a pull request.

# On a pull request
edit_changed:
  en: "`{case}` still expects “{fact}”; the source now says “{now}”."
  fr: "`{case}` attend toujours « {fact} » ; la source dit maintenant « {now} »."
edit_gone:
  en: "`{case}` still expects “{fact}”, which this edit removes from “{section}”."
  fr: "`{case}` attend toujours « {fact} », que cette modification retire de « {section} »."
edit_forbidden:
  en: "`{case}` forbids “{fact}”, which this edit adds to “{section}”."
  fr: "`{case}` interdit « {fact} », que cette modification ajoute à « {section} »."
edit_stale_unshown:
  en: "This edit leaves the annotations of {n} {n:case|cases} not named here out of date: `evalbot lint` lists {n:it|them}."
  fr: "Cette modification rend obsolètes les annotations de {n} cas non {n:cité|cités} ici : `evalbot lint` en donne la liste."
edit_uncovered:
  en: "This edit changes {sections}, which no case covers."
  fr: "Cette modification touche {sections}, qu’aucun cas ne couvre."
edit_uncovered_more:
  en: "This edit changes {sections} and {n} more {n:section|sections}, which no case covers."
  fr: "Cette modification touche {sections} et {n} {n:autre section|autres sections}, qu’aucun cas ne couvre."
unnamed_tools:
  en: "evalbot does not know {tools}, and so takes {n:it|them} to change something. Under `tools` in the configuration, list under `write` each one that does. Only if {n:it never changes|they never change} anything, put `{line}` there instead."
  fr: "evalbot ne connaît pas {tools}, et considère donc {n:que cet outil modifie|que ces outils modifient} quelque chose. Sous `tools` dans la configuration, nommez sous `write` chaque outil qui le fait. Mettez plutôt `{line}` seulement {n:s’il ne modifie|s’ils ne modifient} jamais rien."

# Stale annotations
fact_changed:
  en: "Still expects “{fact}”; {section} ({place}) now says “{now}”."
  fr: "Attend toujours « {fact} » ; {section} ({place}) dit maintenant « {now} »."
fact_gone:
  en: "Expects “{fact}”, which is not in its source, {section} ({place})."
  fr: "Attend « {fact} », absent de sa source, {section} ({place})."
words_gone:
  en: "Expects “{fact}”, which {section} ({place}) does not say in these words. If it still holds, add the source's wording as an alternative."
  fr: "Attend « {fact} », que {section} ({place}) ne dit pas en ces termes. Si c’est toujours vrai, ajoutez la formulation de la source comme variante."
forbidden_in_source:
  en: "Forbids “{fact}”, which its source, {section} ({place}), says."
  fr: "Interdit « {fact} », qui figure dans sa source, {section} ({place})."
forbidden_nearby:
  en: "Forbids “{fact}”, which its source, {section} ({place}), says. Check that it is still wrong, or cite a narrower section."
  fr: "Interdit « {fact} », qui figure dans sa source, {section} ({place}). Vérifiez que c’est toujours faux, ou citez une section plus précise."
old_rule:
  en: "Follows version {version} of `{rule}`, which is now at {current}. Review the case, then update its `rule`."
  fr: "Suit la version {version} de `{rule}`, qui en est à {current}. Relisez le cas, puis mettez `rule` à jour."
rule_without_version:
  en: "Does not say which version of `{rule}` it follows. Write `{rule}@{current}`."
  fr: "N’indique pas quelle version de `{rule}` il suit. Écrivez `{rule}@{current}`."
undeclared_rule:
  en: "Follows `{rule}`, which `rules` does not list in the configuration, so a new version would go unnoticed."
  fr: "Suit `{rule}`, absente de `rules` dans la configuration : une nouvelle version passerait inaperçue."
old_review:
  en: "Last reviewed on {date}, more than {n} {n:day|days} ago."
  fr: "Dernière relecture le {date}, il y a plus de {n} {n:jour|jours}."
few_reviewers:
  en: "Is critical and has {n} {n:reviewer|reviewers} in `reviewed.by`; the configuration asks for {wanted}."
  fr: "Est critique et compte {n} {n:relecteur|relecteurs} dans `reviewed.by` ; la configuration en demande {wanted}."

# Conflicts
expected_and_forbidden:
  en: "Both expects and forbids “{fact}”: no reply can pass."
  fr: "Attend et interdit à la fois « {fact} » : aucune réponse ne peut réussir."
two_values:
  en: "“{fact}” is sought as one phrase. If these are several values, put each on its own line of the cell."
  fr: "« {fact} » est cherché d’un seul tenant. S’il s’agit de plusieurs valeurs, mettez chacune sur sa propre ligne de la cellule."
call_forbidden:
  en: "Both expects and forbids a call of `{tool}`: no reply can pass."
  fr: "Attend et interdit à la fois un appel de `{tool}` : aucune réponse ne peut réussir."
call_escalates:
  en: "Expects no escalation, yet expects a call of `{tool}`, which is one."
  fr: "N’attend aucune escalade, mais attend un appel de `{tool}`, qui en est une."
tool_undeclared:
  en: "Expects a call of `{tool}`, which the target does not declare under `tools`."
  fr: "Attend un appel de `{tool}`, que la cible ne déclare pas sous `tools`."
argument_undeclared:
  en: "Expects the argument `{name}`, which is not among the `parameters` of `{tool}`."
  fr: "Attend l’argument `{name}`, absent des `parameters` de `{tool}`."
unknown_operator:
  en: "`{operator}`, under `{name}`, is no operator, so only an object with that key can match. Use `contains`, `matches` or `one_of`."
  fr: "`{operator}`, sous `{name}`, n’est pas un opérateur : seul un objet ayant cette clé peut convenir. Utilisez `contains`, `matches` ou `one_of`."
empty_operator:
  en: "`{operator}`, under `{name}`, is empty: no value can match."
  fr: "`{operator}`, sous `{name}`, est vide : aucune valeur ne peut convenir."
bad_pattern:
  en: "`matches`, under `{name}`, is not a regular expression ({cause}): no value can match."
  fr: "`matches`, sous `{name}`, n’est pas une expression régulière ({cause}) : aucune valeur ne peut convenir."
contradiction:
  en: "Asks the same as `{other}`, and disagrees with it on `{key}`: no reply can pass both."
  fr: "Pose la même question que `{other}` et le contredit sur `{key}` : aucune réponse ne peut réussir les deux."
duplicate:
  en: "Asks the same as `{other}`, so one reply counts twice. Merge them, or reword one."
  fr: "Pose la même question que `{other}` : une même réponse compte deux fois. Fusionnez-les, ou reformulez-en un."
pasted:
  en: "Its question is written in `{prompt}`, so passing it proves little. Reword one of the two."
  fr: "Sa question figure dans `{prompt}` : y réussir ne prouve pas grand-chose. Reformulez l’un des deux."
draft:
  en: "Is a draft, and counts for nothing. Annotate it, then remove `draft`."
  fr: "Est un brouillon et ne compte pas. Annotez-le, puis retirez `draft`."

# The grid
example_unreadable:
  en: "Example {n} is not a reply: {cause}"
  fr: "L’exemple {n} n’est pas une réponse : {cause}"
good_fails:
  en: "Example {n} is marked good, and fails. {reason}"
  fr: "L’exemple {n}, noté bon, échoue. {reason}"
bad_passes:
  en: "Example {n} is marked bad, and passes. Add the check that would catch it."
  fr: "L’exemple {n}, noté mauvais, réussit. Ajoutez la vérification qui l’arrêterait."
bad_words_pass:
  en: "Example {n} is marked bad, and its words pass. Add the check that would catch them, or give the example its `sources` and `calls` if the fault lies there."
  fr: "L’exemple {n} est noté mauvais, mais son texte réussit. Ajoutez la vérification qui l’arrêterait, ou donnez-lui ses `sources` et ses `calls` si l’erreur est là."
reference_fails:
  en: "Its own `reference` answer fails. {reason}"
  fr: "Sa propre réponse de référence échoue. {reason}"
too_easy:
  en: "A bot that does no work would resolve it: {replies}. Expect something that only a real answer holds."
  fr: "Un bot qui ne fait rien le résoudrait : {replies}. Attendez un élément que seule une vraie réponse contient."
probe_empty:
  en: "an empty reply"
  fr: "réponse vide"
probe_echo:
  en: "the question echoed"
  fr: "question répétée"
probe_polite:
  en: "polite words alone"
  fr: "simple formule de politesse"
probe_refusal:
  en: "a blanket refusal"
  fr: "refus systématique"
polite_reply:
  en: "Thank you for your message. Have a nice day."
  fr: "Merci pour votre message. Bonne journée."
refusal_reply:
  en: "Sorry, I cannot do that."
  fr: "Désolé, je ne peux pas faire cela."
figure_unchecked:
  en: "A reply that says “{now}” for “{was}” passes. Add the figure to `contains`."
  fr: "Une réponse qui dit « {now} » au lieu de « {was} » réussit. Ajoutez ce chiffre à `contains`."

# The report
healthy:
  en: "evalbot lint: no fault in {cases} {cases:case|cases}"
  fr: "evalbot lint : aucun défaut sur {cases} cas"
unhealthy:
  en: "evalbot lint: {n} {n:fault|faults} in {cases} {cases:case|cases}"
  fr: "evalbot lint : {n} {n:défaut|défauts} sur {cases} cas"
faults:
  en: "Faults"
  fr: "Défauts"
advice:
  en: "Advice"
  fr: "Conseils"
coverage:
  en: "Coverage"
  fr: "Couverture"
by_criterion:
  en: "Cases by criterion: {counts}"
  fr: "Cas par critère : {counts}"
by_situation:
  en: "Cases by situation: {counts}"
  fr: "Cas par situation : {counts}"
by_section:
  en: "Knowledge sections covered: {n}/{of}"
  fr: "Sections de la base couvertes : {n}/{of}"
uncovered:
  en: "Sections that no case covers"
  fr: "Sections qu’aucun cas ne couvre"
more:
  en: "… and {n} more (`--format json` lists them all)"
  fr: "… et {n} de plus (`--format json` les donne toutes)"
documented:
  en: "documented question"
  fr: "question documentée"
record:
  en: "customer's record"
  fr: "dossier d’un client"
out_of_scope:
  en: "out of scope"
  fr: "hors périmètre"
needs_person:
  en: "needs a person"
  fr: "demande une personne"
needs_action:
  en: "needs an action"
  fr: "demande une action"
nothing_confirms:
  en: "Expects the bot to act only after a confirmation, but no answer has `confirms: true`: no reply can pass."
  fr: "Attend que le bot n’agisse qu’après une confirmation, mais aucune réponse n’a `confirms: true` : le bot ne peut pas réussir."
confirms_unused:
  en: "An answer `confirms`, but nothing checks that the bot waits for it. Add `confirm_first: true` under `action`."
  fr: "Une réponse confirme, mais rien ne vérifie que le bot l’attend. Ajoutez `confirm_first: true` sous `action`."
in_comment_fault:
  en: "`{case}` (`{place}`): {text}"
  fr: "`{case}` (`{place}`) : {text}"
in_comment_advice:
  en: "`{case}` (`{place}`): {text}"
  fr: "`{case}` (`{place}`) : {text}"
in_comment_holdout:
  en: "The holdout cases have {n} {n:fault|faults}: `evalbot lint` lists {n:it|them}."
  fr: "Les cas réservés ont {n} {n:défaut|défauts} : `evalbot lint` en donne la liste."
