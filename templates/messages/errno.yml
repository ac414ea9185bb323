# Why the system refused, by the name of its error number. Each ends another sentence.

ENOENT:
  en: "No such file or directory"
  fr: "ce fichier ou ce dossier n’existe pas"
EACCES:
  en: "Permission denied"
  fr: "l’accès est refusé"
EPERM:
  en: "Operation not permitted"
  fr: "l’opération n’est pas permise"
EISDIR:
  en: "Is a directory"
  fr: "c’est un dossier, pas un fichier"
ENOTDIR:
  en: "Not a directory"
  fr: "une partie du chemin n’est pas un dossier"
EEXIST:
  en: "File exists"
  fr: "un fichier de ce nom existe déjà"
ENOTEMPTY:
  en: "Directory not empty"
  fr: "le dossier n’est pas vide"
ENOSPC:
  en: "No space left on device"
  fr: "le disque est plein"
EDQUOT:
  en: "Disk quota exceeded"
  fr: "le quota du disque est dépassé"
EROFS:
  en: "Read-only file system"
  fr: "le disque est en lecture seule"
EFBIG:
  en: "File too large"
  fr: "le fichier est trop volumineux"
ENAMETOOLONG:
  en: "File name too long"
  fr: "le nom du fichier est trop long"
ELOOP:
  en: "Too many levels of symbolic links"
  fr: "des liens symboliques forment une boucle"
EMFILE:
  en: "Too many open files"
  fr: "trop de fichiers sont ouverts"
ENOEXEC:
  en: "Exec format error"
  fr: "ce fichier n’est pas un programme exécutable"
ENOMEM:
  en: "Cannot allocate memory"
  fr: "la mémoire est insuffisante"
EIO:
  en: "Input/output error"
  fr: "la lecture ou l’écriture a échoué"
EPIPE:
  en: "Broken pipe"
  fr: "l’autre programme a cessé de lire"
ECONNREFUSED:
  en: "Connection refused"
  fr: "la connexion est refusée"
ECONNRESET:
  en: "Connection reset by peer"
  fr: "la connexion a été coupée par le serveur"
ETIMEDOUT:
  en: "Connection timed out"
  fr: "le délai de connexion est dépassé"
EHOSTUNREACH:
  en: "No route to host"
  fr: "le serveur est injoignable"
ENETUNREACH:
  en: "Network is unreachable"
  fr: "le réseau est injoignable"
EADDRINUSE:
  en: "Address already in use"
  fr: "l’adresse est déjà utilisée"
