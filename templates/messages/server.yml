long_wait:
  en: "The wait would reach {seconds:.0f} s, and evalbot waits at most {most} s. Run again later. {why}"
  fr: "L’attente atteindrait {seconds:.0f} s, et evalbot attend au plus {most} s. Relancez plus tard. {why}"
answered:
  en: "{server} answered {status}: {text}"
  fr: "{server} a répondu {status} : {text}"
unauthorized:
  en: "{server} answered {status}. Check the key or the credentials. It said: {text}"
  fr: "{server} a répondu {status}. Vérifiez la clé ou les identifiants. Son message : {text}"
not_found:
  en: "{server} answered {status}. Check the URL. It said: {text}"
  fr: "{server} a répondu {status}. Vérifiez l’URL. Son message : {text}"
redirects:
  en: "{server} answered {status}, towards {place}. Redirects are not followed: use that URL."
  fr: "{server} a répondu {status}, vers {place}. Les redirections ne sont pas suivies : utilisez cette URL."
in_container:
  en: "This Action runs in a container, where `localhost` is the container itself. Let evalbot launch the bot with `target.start`, or call a `services:` container by its label, or bind an earlier step's server to 0.0.0.0 and call it at 172.17.0.1."
  fr: "Cette Action s’exécute dans un conteneur, où `localhost` désigne le conteneur lui-même. Laissez evalbot lancer le bot avec `target.start`, ou appelez un conteneur de `services:` par son nom, ou faites écouter sur 0.0.0.0 le serveur d’une étape précédente et appelez-le à l’adresse 172.17.0.1."
bad_proxy:
  en: "The proxy must be an http:// or https:// URL."
  fr: "Le proxy doit être une URL en http:// ou en https://."
bad_pem:
  en: "`{file}` is not a readable PEM file: {why}."
  fr: "`{file}` n’est pas un fichier PEM lisible : {why}."
bad_url:
  en: "`{url}` is not a URL like https://example.com/chat."
  fr: "`{url}` n’est pas une URL de la forme https://example.com/chat."
untrusted:
  en: "The certificate of {server} is not trusted: {why}. For a private authority, name its PEM file in `ca_bundle`."
  fr: "Le certificat de {server} n’est pas reconnu ({why}). Pour une autorité privée, indiquez son fichier PEM dans `ca_bundle`."
bad_header:
  en: "A header holds a character that HTTP forbids, such as a line break."
  fr: "Un en-tête contient un caractère que HTTP interdit, comme un saut de ligne."
silent:
  en: "Nothing answers at {server} ({why})."
  fr: "Rien ne répond à l’adresse {server} ({why})."
refused:
  en: "connection refused"
  fr: "connexion refusée"
unknown_name:
  en: "no server has that name"
  fr: "aucun serveur ne porte ce nom"
slow_to_connect:
  en: "no connection in time"
  fr: "pas de connexion dans le délai"
broke_off:
  en: "{server} broke off its reply: the connection was lost."
  fr: "{server} a interrompu sa réponse : la connexion a été perdue."
garbled:
  en: "{server} broke off its reply, which is not valid HTTP: {why}"
  fr: "{server} a interrompu sa réponse, qui n’est pas du HTTP valide : {why}"
stay_and_listen:
  en: "It must stay in the foreground and listen on `$PORT`."
  fr: "Le serveur doit rester au premier plan et écouter sur `$PORT`."
web_page:
  en: "{server} answered with a web page. Check the URL and the login."
  fr: "{server} a répondu par une page web. Vérifiez l’URL et les identifiants."
port_taken:
  en: "Another program already listens at {server}, and would be tested in place of the bot. Write `${{PORT}}` in `url` and `start` to get a free port."
  fr: "Un autre programme écoute déjà à l’adresse {server}, et serait testé à la place du bot. Écrivez `${{PORT}}` dans `url` et dans `start` pour obtenir un port libre."
not_ready:
  en: "`start` was not ready at {server} within {seconds:g} s (`start_timeout`)."
  fr: "Le serveur lancé par `start` n’était pas prêt à l’adresse {server} au bout de {seconds:g} s (`start_timeout`)."
ended_early:
  en: "The server stopped before it was ready: {ending}"
  fr: "Le serveur s’est arrêté avant d’être prêt : {ending}"
ready_answered:
  en: "The path in `ready` answered {status}."
  fr: "Le chemin indiqué dans `ready` a répondu {status}."
