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
