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
