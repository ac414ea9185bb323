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
