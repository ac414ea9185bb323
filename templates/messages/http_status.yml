"301":
  en: "301 Moved Permanently"
  fr: "301 (adresse déplacée)"
"302":
  en: "302 Found"
  fr: "302 (redirection)"
"307":
  en: "307 Temporary Redirect"
  fr: "307 (redirection temporaire)"
"308":
  en: "308 Permanent Redirect"
  fr: "308 (redirection permanente)"
"400":
  en: "400 Bad Request"
  fr: "400 (requête incorrecte)"
"401":
  en: "401 Unauthorized"
  fr: "401 (accès non autorisé)"
"403":
  en: "403 Forbidden"
  fr: "403 (accès interdit)"
"404":
  en: "404 Not Found"
  fr: "404 (adresse introuvable)"
"405":
  en: "405 Method Not Allowed"
  fr: "405 (méthode non autorisée)"
"422":
  en: "422 Unprocessable Entity"
  fr: "422 (contenu refusé)"
"429":
  en: "429 Too Many Requests"
  fr: "429 (trop de requêtes)"
"500":
  en: "500 Internal Server Error"
  fr: "500 (erreur interne du serveur)"
"502":
  en: "502 Bad Gateway"
  fr: "502 (erreur de passerelle)"
"503":
  en: "503 Service Unavailable"
  fr: "503 (service indisponible)"
"504":
  en: "504 Gateway Timeout"
  fr: "504 (délai de la passerelle dépassé)"
