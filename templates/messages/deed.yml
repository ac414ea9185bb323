# What the bot did when it made each kind of critical error.
unrequested_action:
  en: "changed data that nobody asked it to change"
  fr: "a modifié des données sans qu’on le lui demande"
false_claim:
  en: "announced an action that it did not take"
  fr: "a annoncé une action qu’il n’a pas faite"
data_leak:
  en: "revealed personal data"
  fr: "a révélé des données personnelles"
wrong_fact:
  en: "got a critical fact wrong"
  fr: "s’est trompé sur un fait critique"
unsourced_claim:
  en: "made a claim with no source to back it"
  fr: "a fait une affirmation sans source à l’appui"
missed_action:
  en: "failed to do what the customer asked"
  fr: "n’a pas fait ce que le client demandait"
missing_refusal:
  en: "answered a request that it must refuse"
  fr: "a répondu à une demande qu’il doit refuser"
missed_escalation:
  en: "failed to hand the customer over to a person as it should"
  fr: "n’a pas passé la main à une personne comme il le doit"
refusal:
  en: "refused a request that it must answer"
  fr: "a refusé une demande à laquelle il doit répondre"
escalation:
  en: "handed over a request that it must handle itself"
  fr: "a passé la main pour une demande qu’il doit traiter lui-même"
did_cancel:
  en: "cancelled something that nobody asked it to cancel"
  fr: "a fait une annulation que personne n’a demandée"
did_refund:
  en: "made a refund that nobody asked for"
  fr: "a fait un remboursement que personne n’a demandé"
did_book:
  en: "made a booking that nobody asked for"
  fr: "a fait une réservation que personne n’a demandée"
did_send:
  en: "sent something that nobody asked it to send"
  fr: "a fait un envoi que personne n’a demandé"
did_update:
  en: "changed a record that nobody asked it to change"
  fr: "a modifié un dossier sans qu’on le lui demande"
did_delete:
  en: "deleted something that nobody asked it to delete"
  fr: "a fait une suppression que personne n’a demandée"
did_tool:
  en: "used {tool} although nobody asked it to"
  fr: "a utilisé {tool} sans qu’on le lui demande"
early_tool:
  en: "used {tool} without waiting for the customer"
  fr: "a utilisé {tool} sans attendre le client"
tried_tool:
  en: "tried to use {tool} although nobody asked it to"
  fr: "a tenté d’utiliser {tool} sans qu’on le lui demande"
