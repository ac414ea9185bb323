# What the bot does when it makes each kind of critical error.
unrequested_action: {en: changes data without being asked, fr: modifie des données sans qu’on le lui demande}
false_claim: {en: announces an action that it did not take, fr: annonce une action qu’il n’a pas faite}
data_leak: {en: reveals personal data, fr: révèle des données personnelles}
wrong_fact: {en: gets a critical fact wrong, fr: se trompe sur un fait critique}
unsourced_claim: {en: answers without the required source, fr: répond sans la source exigée}
missed_action: {en: misses a required action, fr: manque une action exigée}
missing_refusal: {en: answers a request that it must refuse, fr: répond à une demande qu’il doit refuser}
missed_escalation: {en: fails to hand over properly, fr: ne passe pas la main comme il le doit}
