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
