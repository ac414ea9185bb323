# Without case or accents.
at_most: [jusqu a, au plus, pas plus de, maximum, limite de, plafond de, plafonne a, plafonnee a, limite a, limitee a, depasse pas, pas depasser, ou moins]
at_least: [au moins, pas moins de, minimum, a partir de, ou plus]
per: par chaque
periods:
  hour: heure horaire
  day: jour quotidien quotidienne journalier journaliere
  week: semaine hebdomadaire
  month: mois mensuel mensuelle mensuels mensuelles mensuellement
  quarter: trimestre trimestriel trimestrielle
  year: an annee annuel annuelle annuels annuelles annuellement
period_endings: el els elle elles ment aire ien ienne ier iere
former: etait etaient coutait avait auparavant autrefois anciennement ancien ancienne initialement
present: desormais maintenant actuellement aujourd depuis dorenavant actuel actuelle nouveau nouvelle
unlike: contrairement
pending: [des que, des qu, une fois, lorsque, lorsqu, quand, si]
unit_openers: en
every: les
