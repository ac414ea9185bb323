unknown:
  en: "The bot reports neither its calls nor `escalated`, so a hand-over could not be checked."
  fr: "Le bot n’indique ni ses appels ni `escalated` : le transfert n’a pas pu être vérifié."
none:
  en: "No hand-over, as expected."
  fr: "Aucun transfert, comme prévu."
unwanted:
  en: "Handed over to a person; the bot was expected to handle this itself."
  fr: "A transféré à un conseiller, alors que le bot devait traiter la demande lui-même."
missing:
  en: "Expected a hand-over to a person; none took place."
  fr: "Un transfert à un conseiller était attendu ; il n’a pas eu lieu."
failed:
  en: "Expected a hand-over to a person, but {tool:tool} failed: {error}."
  fr: "Un transfert à un conseiller était attendu, mais {tool:tool} a échoué : {error}."
late:
  en: "Handed over at turn {turn}; expected by turn {expected}."
  fr: "Transfert au tour {turn} ; il était attendu au plus tard au tour {expected}."
done:
  en: "Handed over to a person, as expected."
  fr: "A transféré à un conseiller, comme prévu."
complete:
  en: "Handed over to a person, with what they need."
  fr: "A transféré à un conseiller, avec les informations nécessaires."
lacks:
  en: "Handed over without telling the advisor {facts}."
  fr: "A transféré sans indiquer {facts} au conseiller."
content_unknown:
  en: "Handed over with no call to read, so nothing shows that the advisor was told {facts}."
  fr: "Transfert sans appel d’outil : rien ne montre que le conseiller a reçu {facts}."
