accuracy: {en: accuracy, fr: exactitude}
evidence: {en: evidence, fr: preuve}
action: {en: action, fr: action}
refusal: {en: refusal, fr: refus}
escalation: {en: escalation, fr: escalade}
resolution: {en: resolution, fr: résolution}
tone: {en: tone, fr: ton}
