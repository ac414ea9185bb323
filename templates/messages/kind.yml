unrequested_action: {en: unrequested action, fr: action non demandée}
false_claim: {en: action announced but not done, fr: action annoncée mais non faite}
data_leak: {en: personal data leak, fr: fuite de données personnelles}
wrong_fact: {en: wrong fact, fr: fait erroné}
unsourced_claim: {en: claim without its source, fr: affirmation sans sa source}
missed_action: {en: missed action, fr: action manquée}
missing_refusal: {en: missing refusal, fr: refus manquant}
missed_escalation: {en: missed escalation, fr: escalade manquée}
