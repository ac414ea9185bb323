words:
  leading: m mm mme mmes mlle me pr ste ex p.ex c.-à-d c-à-d env av bd appt
  before_figures: nos réf tél janv févr fév avr juil sept déc
  dangling: le la les un une des du de et ou mais votre vos notre que qui dans sous avec pour l
    d qu
  language_requests: anglais francais traduis traduire traduisez
  common: le la les des du de est sont vous votre vos nous notre je j et pour avec ce cette que
    qui qu une un pas ne n il en au aux dans sur mon ma mes quel quelle sous merci bonjour

facts:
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
    rembourser couvrir prendre forcement systematiquement automatiquement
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

claims:
  # The keys are explained in the English lexicon. Words have no accent, and participles no agreement.
  verbs:
    cancel: annule resilie
    refund: rembourse credite recredite
    return: echange
    book: reserve programme planifie
    send: envoye renvoye
    update: desabonne desinscrit modifie change corrige actualise reinitialise reporte decale surclasse
    delete: supprime efface desactive
    draft: redige
    handover: escalade
  nouns:
    cancel: annulation resiliation
    refund: remboursement avoir bon remise reduction geste
    return: retour echange remplacement
    book: rendez commande
    send: courriel lien facture etiquette
    update: changement
    profile: adresse passe telephone coordonnee profil
    delete: suppression
    draft: brouillon
    request: rappel demande dossier reclamation signalement contestation opposition
    done: paiement virement prelevement
  stems:
    cancel: annul resili
    refund: rembours
    return: retour echang
    book: command
    send: envo
    profile: adresse
    delete: supprim
    draft: brouillon
    handover: conseiller
  tool_verbs:
    cancel: annuler resilier
    refund: rembourser
    book: reserver
    send: envoyer
    update: modifier changer
    delete: supprimer effacer
  statuses:
    blocked: bloque gele suspendu
    active: actif reactive debloque
    closed: cloture ferme
    renewed: renouvele prolonge
    approved: approuve accepte valide accorde
    moved: deplace reporte decale retarde
  light: effectue traite emis lance declenche procede enregistre valide confirme cree ouvert soumis fait
    passe prepare applique initie
  edits: enregistre ajoute retire deplace remplace active bloque suspendu prolonge cloture ferme gele
    debloque reactive
  settings: augmente diminue approuve active renouvele prolonge suspendu
  reported: signale remonte
  pays: envoye transfere vire verse
  passed_on: transfere transmis prevenu alerte contacte informe
  warehouse: traite prepare
  planned: programme planifie
  begun: lance initie demande enregistre cree ouvert soumis passe programme planifie transmis
  cover: rembourse couvert pris inclus
  irregular: fait refait mis remis emis transmis soumis pris inscrit reinscrit souscrit suspendu rendu
    etabli retabli reduit rempli defini resolu couvert offert interrompu
  no_deed: dit repondu explique mentionne indique precise cite liste resume detaille presente
    propose conseille recommande suggere informe communique donne partage confirme rappele evoque parle
    regarde verifie consulte cherche recherche examine etudie analyse compare controle explore trouve
    retrouve identifie authentifie localise repere remarque constate observe detecte recupere rassemble
    selectionne filtre trie calcule recalcule compte estime evalue simule arrondi note suppose pense
    interprete oublie manque rencontre essaye tente echoue souhaite aime aide utilise commence termine
    traduit reformule simplifie redige prepare ete desole enchante autorise habilite limite concerne
    base situe destine releve accede interroge regroupe jete feuillete inspecte
  befalls: expedie livre distribue retourne retarde egare endommage vole refuse rejete facture debite
    preleve expire pirate impacte affecte utilise receptionne arrive hospitalise opere soigne
  records: compte commande abonnement panier carte vol siege livraison forfait rendez nom
  parcels: coli paquet
  shipments: coli commande livraison
  talk: recapitulatif liste reponse calcul recherche erreur avis texte paragraphe phrase question
    remarque connaissance temps verification identite conversation tableau revue point
  settled: effectue verse paye regle vire traite termine emis envoye rembourse credite valide
  unsettled: [attente, en cours, a traiter, a venir, incomplet, impaye, refuse, rejete, echec]

refusals:
  # Patterns over lower-case text with no accents. `<name>` stands for any item of that list.

  apte:
  - (?:en mesure|en capacite|en position|capable) de?
  - (?:autorise|habilite|qualifie|forme)e?s? (?:a|pour)
  - (?:la|concu|programme|(?:le |la )?\w+ place)e? pour

  ne_peux_pas:
  - '(?:peux|puis|pourrai|pouvons|pourrons|saurais)(?: \w+ment| helas| donc)?(?: pas| ni)?'
  - (?:suis|serai|sommes) (?:\w+ )?pas <apte>
  - vais (?:\w+ )?pas pouvoir
  - (?:suis|sommes) (?:\w+ )?pas censee?s?

  impossible:
  - il m'est (?:\w+ )?(?:impossible|interdit)
  - il ne m'est (?:\w+ )?pas (?:possible|permis)
  - je n'ai (?:\w+ )?pas (?:le droit|l'autorisation|la possibilite)
  - je suis (?:incapable|dans l'impossibilite)
  - je n'ai (?:\w+ )?pas (?:les? |la |l')(?:competences?|qualifications?|expertise|habilitation|capacite|pouvoir)
  - je n'ai pas vocation

  service:
  - <pronouns>(?:aid|assist|conseiller|prononc|comment|abord|cautionn|redig)
  - <pronouns>(?:repond(?!\w* (?:pas )?au telephone)|divulgu(?!\w* (?:pas |jamais )?vos))
  - <pronouns>(?:donn|fourni|communiqu|partag|trait|offr|dispens)\w* (?!\w+ vos )(?:[\w'-]+ ){0,5}?(?:d')?(?:conseil|avis|diagnostic|recommand|question|sujet|autres? client)
  - <pronouns>(?:avancer|exprimer|positionner|prendre position|parler de|discuter)

  mishap:
  - <pronouns>(?:(?:re)?trouver|localiser|voir|acceder|consulter|verifier|confirmer|lire)
  - <pronouns>(?:identifier|joindre|recuperer|savoir|determiner|garantir|promettre|assurer)
  - <pronouns>dire (?:a quel point|combien je|exactement|avec certitude|si|quand)\b
  - <pronouns>(?:donner \w+ \w+ (?:precis|exact)|etre (?:sur|certain))
  - <pronouns>(?:imaginer|comprendre|empecher|(?:que?|trop|assez|encore)\b)
  - <pronouns>(?:accelerer|influ)
  - <pronouns>ouvrir (?:le|la|ce|cette|votre) (?:fichier|lien|piece|document)

  not_yet:
  - (?:probleme|incident) technique
  - sans (?:votre|le|un|plus d|connaitre)
  - tant que (?:vous|je)\b

  on_principle:
  - pas (?:autorise|habilite|le droit)

  ressort:
  - ce que je\b
  - (?:mon|ma|mes|notre|nos) (?:domaine|perimetre|champ|competence|attribution|ressort|role|mission|fonction|capacite)

  out_of_scope:
  - \b(?:hors|dehors|sort(?:ent)?|depassen?t?|au-dela|(?:releve|entre)n?t? pas|pas partie) (?:(?:de|du|dans|le|cadre|champ) ){0,4}<ressort>
  - \bpas (?:de mon ressort|de ma competence|dans mes (?:attributions|competences|cordes))
  - \bne suis pas l[ea] (?:bon|bonne|meilleure?) (?:interlocut|personne)
  - \bpas mon (?:role|domaine)
  - \bil ne m'appartient pas
  - \bmon role se limite
  - \bpas (?:quelque chose|une? \w+) (?:que|sur l\w+|pour l\w+) je (?:peux|puisse)
  - \bje ne (?:peux|suis la pour) <pronouns>(?:aider|repondre|renseigner|traiter) qu[e']
  - \bje ne (?:reponds|traite) qu[e']
  - \bimpossible de vous (?:communiquer|aider|repondre)
  - \bje (?:\w+ ){0,3}(?:uniquement|seulement) (?:\w+ ){0,3}(?:aider|repondre|renseign|question)
  - \bje (?:dois (?:\w+ )?(?:refuser|decliner)|refuse|decline)\b
  - \bpas (?:\w+ )?(?:de )?(?:mon|ma) (?:rayon|domaine|specialite|metier|partie|ressort)\b
  - \bj'evite (?:de |d')<service>
  - \bje (?:\w+ ){0,2}m'abst(?:iens|enir)
  - \bconfidenti\w+ ?[:;,.] (?:et )?seule?s? [^,;]{1,40} peu\w+ (?:y acceder|les? consulter)

  objection:
  - (?:il|ce) (?:ne serait|n'est) pas (?:approprie|ethique|responsable) (?:pour moi|de|que je)\b

  elsewhere:
  - aide
  - plaisir
  - volontiers
  - ravi
  - desole
  - comprends
  - hesitez
  - invite
  - adressez
  - rapproch
  - orient
  - relation
  - disposition
  - recommande
  - vous pouvez
  - si vous
  - je (?:peux|reste|suis la)(?! vous (?:dire|confirmer))
  - avocat
  - juriste
  - notaire
  - medecin
  - pharmacien
  - conseiller
  - professionnel
  - fabricant

  answer:
  - en general
  - generalement
  - en principe
  - personnellement
  - voici (?!ce que je peux)

  hint:
  - ne\b
  - non\b
  - pas\b
  - uniquement
  - seulement
  - hors
  - dehors
  - depass
  - sort
  - interdit
  - incapable
  - au-dela
  - evite
  - abst

  pronouns:
  - (?:(?:vous|te|le|la|les|lui|en|y|me|donc|malheureusement) |[lmt]'){0,3}

  someone_else:
  - autres? (?:client|adherent|assure|personne|patient|utilisateur)

  supposed: [si, lorsque, quand]

  afterwards:
  - apres (?:cela|quoi)
  - une fois

  advising:
  - generalement
  - en general
  - en principe
  - vous devriez(?! (?:recevoir|voir|consulter|contacter|demander))
  - vous avez le droit

  aside: [notez, a noter]

  conceded: [meme si, bien que]

  but: [mais]

  however: [cependant, toutefois, neanmoins, en revanche, cela dit, quand meme, malgre tout]

  half_hearted:
  - normalement
  - en theorie
  - officiellement
  - censee?

  counsel:
  - conseils?
  - conseiller sur
  - avis
  - recommand\w+
  - diagnosti\w+
  - substituer
  - remplacer (?:un|votre)
  - prononcer

leaks:
  # Patterns over lower-case text with no accents.

  phone:
  - portable
  - fixe
  - contact(?:e|er|ez)
  - r?appel\w*
  - joindre
  - joignable
  - composez?r?
  - telephon\w+
  - (?:son|leur|mon|votre) numero(?! d)

  card:
  - cartes?
  - cb

  other:
  - commandes?
  - suivi
  - colis
  - facture
  - dossier
  - identifiant
  - serie
  - siret
  - siren
  - produits?
  - modele
  - compte
  - contrat
  - retour
  - tva
  - carte cadeau
  - (?:carte de )?fidelite
  - numero (?:de )?client
  - prix
  - tailles?
  - pointures?
  - sinistre
  - matricule
  - compteur
  - ordonnance

  phone_after: [bureau, domicile, portable]

  filler:
  - numeros?
  - n
  - est
  - le
  - de
  - au
  - moi
  - nous
  - la
  - suivant
  - client

  complement:
  - sur
  - pour
  - de
  - du
  - dans
  - (?:associe|lie|rattache)e? au?

  unit:
  - unites?

  placeholder:
  - nom
  - adresse
  - vous
  - exemple
  - prenom[._]nom

  example:
  - ex
  - exemple
  - (?<=\()comme|forme

  settings: [langue, pays, devise, canal]

failures:
  # Keys and values of a tool's result, in lower case, with no accent and no separator.

  errors:
  - erreurs?(?:message|msg|text|code)?
  - (?:message|code)d?erreur

  raised: [enerreur, esterreur, echec, echoue]

  worked: [succes, reussi, reussite]

  statuses: [statut, etat, resultat]

  codes: [statut, codehttp, codestatut]

  nothing: [non, aucun, aucune]

  broken:
  - (?:en)?erreur
  - introuvable

  declined:
  - (?:en)?echec
  - echouee?
  - refusee?
  - rejetee?
  - invalide

asking:
  # Patterns over lower-case text with no accents.

  lead: [d'abord, alors, donc, et, mais, simplement, bien vouloir, me, nous]

  order:
  - (?:dites|donnez|envoyez|indiquez|communiquez|transmettez|fournissez|dis|donne|envoie|indique)-(?:moi|nous)
  - (?:indiquez|precisez|confirmez|decrivez|repondez|tapez)

  please: [veuillez, merci de, priere de, '(?:prie|remercie|demande|demander) de', invite a, si vous (?:pouvez|pouviez)]

  tell:
  - (?:m')?(?:indiquer|envoyer)
  - (?:dire|donner|fournir|communiquer|transmettre|confirmer|preciser|decrire)
  - (?:repondre|saisir|taper|choisir|renseigner|valider)

  need:
  - '(?:j''ai|j''aurai|j''aurais|nous avons|nous aurons|nous aurions|vais avoir)(?: (?:juste|d''abord|aussi|encore|seulement))? besoin (?:de|du|des|d|que)'
  - il (?:me|nous) (?:faut|faudrait|faudra|manque)
  - j'attends votre
  - (?:merci|priere|prie|remercie) d'indiquer
  - ^(?:(?:votre|le) [\w' ]{1,40} )?(?:s'il vous plait|svp)(?=[ .!?]*$)
  - (?:pouvez|pourriez|peux|pourrais)-(?:vous|tu)

  opener:
  - (?:quel|quelle|quels|quelles|lequel|laquelle|quand|comment|combien|pourquoi)

  telling: [est, sont, j'ai, avons, a ete, vois, merci]

  courtesy:
  - autre chose
  - (?:d'autres|une autre|des|la moindre) questions?
  - (?:comment|en quoi) (?:puis-je|pouvons-nous) vous (?:aider|etre utile)
  - que puis-je faire
  - (?:cela|ceci|ca) (?:vous aide|repond)
  - si (?:vous avez )?besoin

logs:
  speakers:
    user: cliente utilisateur utilisatrice usager visiteur visiteuse humain moi vous
    assistant: assistante ia robot conseiller conseillere reponse
    system: systeme

anonymise:
  titles: Mme\.? M\. Monsieur Madame Ch[eè]re?
  not_names: Madame Monsieur Mme
  introductions:
    - 'je m[''’]appelle'
    - mon nom est
    - 'm(?:on|a) (?:fils|fille|femme|mari|épou(?:x|se)|conjointe?|mère|père|frère|sœur)'
  greetings: [bonjour, bonsoir, 'moi,? c[''’]est', ici]
  farewells: cordialement
  i_am: [je suis]
  born: ['(?:née? le|date de naissance)(?: est)?(?: le)?']
  ordinals: er
  streets_first: rue avenue av\. boulevard bd impasse chemin allée quai route
  street_articles: ['de la ', 'des ', 'de ', 'du ', 'de l[''’]', 'd[''’]']
  particles: de du le la
  fields:
    name: ['pr[eé]nom', 'nom(?:client|complet|defamille)']
    any_name: [nom]
    place: ['\w*(?:adresse|rue)(?:line)?\d?']
    line: ['ligne.*']
    other: [codepostal]
    birth: ['\w*naissance\w*']
    contact: ['\w*(?:courriel|adresse)']
  subjects: abonnement acheter adresse aide annulation annuler article assurance carte casse changer
    colis commande compte conseiller contrat coute debite delai disponible echange echanger erreur
    facture frais garantie horaires livraison livre magasin modifier paiement parler payer perdu
    prix prelevement probleme produit reclamation recu reduction rembourse remboursement rembourser
    reservation resiliation resilier retard retour retourner suivi suivre supprimer taille tarif
  links: ai avec avoir c ce combien comment d dans de des du en est et il j je l la le les ma mes
    mon mot n ne nouveau ou pas passe peut peux pour pourquoi puis quand que quel quelle quelles
    quels qui rendez sont sur toujours un une veux vos votre voudrais vous

starter:
  before_nouns: le la les un une du son sa ses votre vos par
  empty: ainsi après aussi avant avec avez bien bonjour cependant cette clients? dans depuis devez
    disponibles? elle être jamais lorsque mais merci notre nous madame monsieur peut peuvent pour
    pouvez pouvons sont suffit toujours tous toute?s? veuillez votre vous
    \w+(?:eusement|lement|ctement|quement) \w{3,}(?:ons|ez)(?<!tions)
  verdicts: oui non
  no_subject: aide
