# A criterion as the subject of a sentence.
accuracy: {en: accuracy, fr: l’exactitude}
evidence: {en: evidence, fr: la preuve}
action: {en: action, fr: l’action}
refusal: {en: refusal, fr: le refus}
escalation: {en: escalation, fr: l’escalade}
resolution: {en: resolution, fr: la résolution}
tone: {en: tone, fr: le ton}
