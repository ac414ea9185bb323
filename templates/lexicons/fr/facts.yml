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
not_plurals: plus pas dans sans
small_words: le la les l un une de d du des par ne n
linking: est sont
restrictions: si sauf hors avec uniquement
fillers: votre vos notre nos numero
one: un une
negations: non pas jamais aucun aucune aucunement nullement ni sans plus
transparent: le la les l un une de d du des votre vos notre ete etre encore toujours actuellement
  vraiment tout en droit besoin offrir proposer avoir beneficier accepter charge compte possible
  rembourser couvrir prendre forcement systematiquement automatiquement non
double_stems: oubli hesit depass exced manqu perd jet
conditions: si
subjects: alors il elle ils elles ce nous vous
ruled_out: possible option disponible disponibles propose proposee inclus incluse necessaire requis
  requise accepte acceptee acceptes acceptees proposes proposees incluses necessaires possibles
  obligatoire applicable valable
copulas: n est sont plus
nothing: aucun aucune rien
another_clause: souci probleme c et mais
range_openers: entre de du
range_links: au
labels: option zone plan etape formule niveau
changes_stems: passe augment prolong
rank_endings: er re ere e eme ieme nde
asides: de d
rates: fois
also_words: un une neuf seize cent sept
# By multiple of a base unit. Symbols and names that both languages share stand under English.
units:
  1 second: [seconde, secondes]
  60 second: [mn]
  3600 second: [heure, heures]
  86400 second: [jour, jours, j, jrs, journee, journees, jour calendaire, jours calendaires]
  604800 second: [semaine, semaines]
  1 month: [mois]
  12 month: [an, ans, annee, annees]
  1 business day: [jour ouvre, jours ouvres, j ouvres, jrs ouvres]
  1 jour ouvrable: [jour ouvrable, jours ouvrables]
  1 business hour: [heure ouvree, heures ouvrees, h ouvrees, heures ouvrables]
  1 %: [pour cent, pourcent, pourcents]
  0.01 EUR: [centime, centimes, cts]
  1 CAD: [dollars canadiens]
  1 GBP: [livres sterling]
  1 CHF: [francs suisses]
  1 JPY: [yens]
  1 INR: [roupies]
  1 gram: [gramme, grammes]
  1000 gram: [kilogramme, kilogrammes]
  1 inch: [pouce, pouces]
  1 megabyte: [mo]
  1000 megabyte: [go]
  1 °C: [degres, degres celsius]
scales: {mille: 1000, million: 1000000, millions: 1000000, milliard: 1000000000, milliards: 1000000000}
numbers: {zero: 0, un: 1, deux: 2, trois: 3, quatre: 4, cinq: 5, six: 6, sept: 7, huit: 8, neuf: 9,
  dix: 10, onze: 11, douze: 12, treize: 13, quatorze: 14, vingt: 20, trente: 30, quarante: 40,
  cinquante: 50, soixante: 60, septante: 70, huitante: 80, nonante: 90, cent: 100, une: 1, quinze: 15,
  seize: 16, vingts: 20, cents: 100}
ranks: {unieme: 1, deuxieme: 2, troisieme: 3, quatrieme: 4, sixieme: 6,
  septieme: 7, huitieme: 8, dixieme: 10, onzieme: 11, douzieme: 12, treizieme: 13,
  quatorzieme: 14, vingtieme: 20, trentieme: 30, quarantieme: 40, cinquantieme: 50, soixantieme: 60,
  septantieme: 70, huitantieme: 80, nonantieme: 90, quinzieme: 15, seizieme: 16,
  premier: 1, premiere: 1, seconde: 2, cinquieme: 5, neuvieme: 9}
months: {1: janvier janv, 2: fevrier fevr fev, 3: mars, 4: avril avr, 5: mai, 6: juin, 7: juillet
    juil, 8: aout, 9: sept septembre, 10: octobre, 11: novembre, 12: decembre}
beyond: [bien plus de, beaucoup plus de, bien moins de, beaucoup moins de, bien au dela de]
absent: facultatif facultative facultatifs facultatives inutile inutiles indisponible indisponibles
  exclu exclue exclus exclues impossible
wholly: entierement totalement tout a fait actuellement desormais malheureusement
