no_git:
  en: "git is not installed."
  fr: "git n’est pas installé."
git_failed:
  en: "git {command} failed: {why}"
  fr: "La commande git {command} a échoué : {why}"
outside:
  en: "`{path}` is outside the repository."
  fr: "`{path}` est hors du dépôt."
