title:
  en: "What to do:"
  fr: "Que faire :"
revert:
  en: "Undo or reword your edit at {places}."
  fr: "Annulez ou reformulez votre modification de {places}."
restore:
  en: "Put back what you removed at {places}."
  fr: "Remettez ce que vous avez supprimé dans {places}."
search:
  en: "Look in {edit} for what changed the reply to {cases}, and undo or reword it. `{show}` prints the whole conversation."
  fr: "Cherchez dans {edit} ce qui a changé la réponse à {cases}, puis annulez-le ou reformulez-le. `{show}` affiche toute la conversation."
whole_edit:
  en: "this change"
  fr: "cette modification"
edit_of:
  en: "your edit of {files}"
  fr: "votre modification de {files}"
known:
  en: "Mend the bot on {cases}: main fails there too, but `gate.critical` is `any`. `{show}` prints the whole conversation."
  fr: "Corrigez le bot sur {cases} : main y échoue aussi, mais `gate.critical` vaut `any`. `{show}` affiche toute la conversation."
mend:
  en: "Mend the bot on {cases}. `{show}` prints the whole conversation."
  fr: "Corrigez le bot sur {cases}. `{show}` affiche toute la conversation."
held_out:
  en: "Look in {edit} for a general cause: the holdout cases are not shown, so that nobody tunes the bot on them."
  fr: "Cherchez une cause générale dans {edit} : les cas réservés ne sont pas affichés, pour que personne ne règle le bot dessus."
masked:
  en: "Read the reply to {case} above. If it is wrong, mend the bot and put the case back as it was. If it is right, keep your edit of the case and accept the error. If a fact has changed, changing it in the knowledge base too is enough."
  fr: "Lisez ci-dessus la réponse à {case}. Si elle est fausse, corrigez le bot et remettez le cas comme il était. Si elle est juste, gardez votre modification du cas et acceptez l’erreur. Si un fait a changé, il suffit de le changer aussi dans la base de connaissances."
masked_setting:
  en: "Read the reply to {case} above. If it is wrong, mend the bot and put the configuration back as it was. If it is right, keep your edit of the configuration and accept the error."
  fr: "Lisez ci-dessus la réponse à {case}. Si elle est fausse, corrigez le bot et remettez la configuration comme elle était. Si elle est juste, gardez votre modification de la configuration et acceptez l’erreur."
masked_removed:
  en: "Read the reply to `{case}` above. If it is wrong, mend the bot and put that case back. If the case no longer applies, accept the error."
  fr: "Lisez ci-dessus la réponse à `{case}`. Si elle est fausse, corrigez le bot et remettez ce cas. Si le cas n’a plus lieu d’être, acceptez l’erreur."
answer:
  en: "If the bot is right to ask “{question}”, give the case {case} the customer’s reply under `answers`. It is sent only if the bot asks."
  fr: "Si le bot a raison de demander « {question} », donnez au cas {case} la réponse du client sous `answers` (dans une feuille, la colonne `réponses du client`). Elle n’est envoyée que si le bot pose la question."
answer_instead:
  en: "The bot now asks “{question}”. In the case {case}, move “{reply}” from `input` to `answers`, where it is sent only if the bot asks. That lifts the block if the bot then does as it should."
  fr: "Le bot demande maintenant « {question} ». Dans le cas {case}, déplacez « {reply} » de `input` vers `answers` (dans une feuille, la colonne `réponses du client`) : ce n’est alors envoyé que si le bot pose la question. Le blocage est levé si le bot fait ensuite ce qu’il faut."
bot_behind:
  en: "Make the bot say “{now}” instead of “{was}”. No prompt or page that evalbot reads still has the old figure, so look at the bot’s code, and rebuild its search index if it has one."
  fr: "Faites dire au bot « {now} » au lieu de « {was} ». L’ancien chiffre ne figure plus dans aucun prompt ni aucune page que lit evalbot : regardez le code du bot, et reconstruisez son index de recherche s’il en a un."
bot_behind_at:
  en: "Make the bot say “{now}” instead of “{was}”. The old figure still stands at {places}."
  fr: "Faites dire au bot « {now} » au lieu de « {was} ». L’ancien chiffre figure encore dans {places}."
case_behind:
  en: "Update the case {case}: replace “{was}” with “{now}”."
  fr: "Mettez à jour le cas {case} : remplacez « {was} » par « {now} »."
outdated_holdout:
  en: "Run `evalbot lint` to find the holdout case, update it, and make the bot give the new figure."
  fr: "Lancez `evalbot lint` pour trouver le cas réservé, mettez-le à jour, et faites donner le nouveau chiffre au bot."
canned:
  en: "Put `target` back as it is on main."
  fr: "Remettez `target` comme sur main."
broad:
  en: "Try {edit} one part at a time: no single case shows the cause."
  fr: "Essayez {edit} une partie à la fois : aucun cas ne montre la cause à lui seul."
max_cost_growth:
  en: "Look in {edit} for what makes prompts or replies longer, or raise `gate.max_cost_growth` on main first."
  fr: "Cherchez dans {edit} ce qui allonge les prompts ou les réponses, ou relevez d’abord `gate.max_cost_growth` sur main."
max_latency_growth:
  en: "Look in {edit} for what slows the bot down, or raise `gate.max_latency_growth` on main first."
  fr: "Cherchez dans {edit} ce qui ralentit le bot, ou relevez d’abord `gate.max_latency_growth` sur main."
drift:
  en: "Look at what changed outside the repository, such as the model or a tool."
  fr: "Cherchez ce qui a changé hors du dépôt, par exemple le modèle ou un outil."
uncompared:
  en: "Make main answer, then run the check again. Main runs from a clean copy of its commit, so if it needs packages or files that git does not hold, give the target a `setup`."
  fr: "Faites répondre main, puis relancez le contrôle. Main s’exécute depuis une copie vierge de son commit : s’il lui faut des paquets ou des fichiers absents de git, donnez un `setup` à la cible."
faults:
  en: "Mend the fault shown above, then run the check again. `evalbot doctor` tries the bot alone, and says what it lacks."
  fr: "Corrigez la panne indiquée ci-dessus, puis relancez le contrôle. `evalbot doctor` essaie le bot seul, et dit ce qui lui manque."
report_calls:
  en: "Have the bot return its `calls` with each reply, even when there is none: actions and hand-overs cannot be checked without them."
  fr: "Faites renvoyer ses appels (`calls`) par le bot à chaque réponse, même s’il n’y en a aucun : sans eux, ni les actions ni les escalades ne peuvent être vérifiées."
not_graded:
  en: "Supply what the checks above say that they lack, then run the check again. `{show}` prints what the bot returned."
  fr: "Fournissez ce qui manque aux vérifications ci-dessus, puis relancez le contrôle. `{show}` affiche ce que le bot a renvoyé."
incomplete:
  en: "Remove the cause shown above, then run the check again."
  fr: "Supprimez la cause indiquée ci-dessus, puis relancez le contrôle."
report:
  en: "The check stays green, because `gate.mode` is `report`."
  fr: "Le contrôle reste vert, car `gate.mode` vaut `report`."
accept:
  en: "To accept this as it is, someone who may merge adds the label `{label}` to the pull request."
  fr: "Pour accepter cela tel quel, une personne autorisée à fusionner ajoute le label `{label}` à la pull request."
accept_here:
  en: "To accept it for one run on the command line, add `{options}` to `evalbot check`."
  fr: "Pour l’accepter le temps d’une exécution en ligne de commande, ajoutez `{options}` à `evalbot check`."
new_fact:
  en: "If the fact has really changed, change it in the knowledge base and in {cases} too."
  fr: "Si le fait a vraiment changé, changez-le aussi dans la base de connaissances et dans {cases}."
