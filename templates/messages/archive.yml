no_result:
  en: "There is no result here."
  fr: "Il n’y a pas de résultat ici."
no_result_fix:
  en: "Give a result folder, its result.json or an artifact's zip; `evalbot run` makes one."
  fr: "Donnez un dossier de résultat, son result.json ou le zip d’un artefact ; `evalbot run` en produit un."
foreign:
  en: "This is not a result of evalbot."
  fr: "Ce fichier n’est pas un résultat d’evalbot."
partial:
  en: "This result is partial: it holds only some of the cases, so it is no baseline."
  fr: "Ce résultat est partiel : il ne contient qu’une partie des cas et ne peut pas servir de référence."
partial_fix:
  en: "Run the whole suite, or merge its shards."
  fr: "Exécutez toute la suite, ou fusionnez ses lots."
damaged_zip:
  en: "This zip is damaged: {why}."
  fr: "Ce zip est endommagé (détail technique : {why})."
damaged_zip_fix:
  en: "Download it again."
  fr: "Téléchargez-le de nouveau."
zip_too_large:
  en: "This zip unpacks to more than the limit of {limit} MiB."
  fr: "Une fois décompressé, ce zip dépasse la limite de {limit} Mio."
cut_off:
  en: "This result is cut off or damaged: it is not valid JSON."
  fr: "Ce résultat est tronqué ou endommagé : ce n’est pas du JSON valide."
damaged_fix:
  en: "Download it again, or run the suite again."
  fr: "Téléchargez-le de nouveau, ou relancez la suite."
damaged:
  en: "This result is damaged at `{place}`: that value is missing, unknown or of the wrong kind."
  fr: "Ce résultat est endommagé à `{place}` : cette valeur est absente, inconnue ou d’un mauvais type."
damaged_at_fix:
  en: "Run the suite again, or upgrade evalbot if a later release made this result."
  fr: "Relancez la suite, ou mettez evalbot à jour si ce résultat vient d’une version plus récente."
newer:
  en: "This result has format {found}, and this evalbot reads up to format {known}."
  fr: "Ce résultat est au format {found}, et cette version d’evalbot lit jusqu’au format {known}."
newer_fix:
  en: "Upgrade evalbot."
  fr: "Mettez evalbot à jour."
too_large:
  en: "This result is larger than the limit of {limit} MiB."
  fr: "Ce résultat dépasse la limite de {limit} Mio."
too_large_fix:
  en: "Split the suite in two, each with its own `name`."
  fr: "Coupez la suite en deux, chacune avec son propre `name`."
no_journal:
  en: "{path}: {why}. The run goes on, but could not be resumed."
  fr: "{path} : {why}. L’exécution continue, mais ne pourra pas être reprise si elle s’interrompt."
left_out:
  en: "Left out: {why}"
  fr: "Laissé de côté : {why}"
other_copy:
  en: "{why} The other copy is tried."
  fr: "{why} evalbot essaie l’autre copie."
damaged_line:
  en: "Left out: line {n} of {file} on `{branch}` is damaged."
  fr: "Laissé de côté : la ligne {n} de {file}, sur `{branch}`, est endommagée."
keep:
  en: "Keep {name}"
  fr: "Conserver {name}"
foreign_branch:
  en: "The branch `{branch}` exists, and is not a history of evalbot."
  fr: "La branche `{branch}` existe déjà, et ce n’est pas un historique d’evalbot."
foreign_branch_fix:
  en: "Give `archive.branch` a name of its own."
  fr: "Donnez à `archive.branch` un nom qui lui est propre."
fetched:
  en: "{name}: open {path}"
  fr: "{name} : ouvrez {path}"
no_date:
  en: "`{text}` is not a date."
  fr: "`{text}` n’est pas une date."
no_date_fix:
  en: "Write 2026-03-02, 2026-03 or 2026."
  fr: "Écrivez l’année en premier : 2026-03-02, 2026-03 ou 2026."
no_match:
  en: "No result matches."
  fr: "Aucun résultat ne correspond."
no_match_fix:
  en: "`evalbot archive list` shows what is kept; `archive.branch` outlasts the artifacts."
  fr: "`evalbot archive list` montre ce qui est conservé ; `archive.branch` garde les résultats plus longtemps que les artefacts."
earlier:
  en: "The last one before is of {date:%Y-%m-%d}."
  fr: "Le dernier résultat antérieur date du {date:%Y-%m-%d}."
more:
  en: "There are more than {limit}: raise --limit, or narrow the dates."
  fr: "Il y en a plus de {limit} : augmentez `--limit`, ou resserrez les dates."
figures_only:
  en: "Only this run's figures were kept, as `archive.traces: false` asks."
  fr: "Seuls les chiffres de cette exécution ont été conservés, comme le demande `archive.traces: false`."
figures_only_fix:
  en: "`evalbot history` shows them."
  fr: "`evalbot history` les affiche."
no_whole_run:
  en: "No whole run was found: reviews of a change and partial results are left out."
  fr: "Aucune exécution complète n’a été trouvée : les examens d’une modification et les résultats partiels ne comptent pas."
see_list:
  en: "`evalbot archive list` shows what is kept."
  fr: "`evalbot archive list` montre ce qui est conservé."
one_branch:
  en: "These are the runs of `{branch}`; --branch shows another's."
  fr: "Ce sont les exécutions de `{branch}` ; `--branch` montre celles d’une autre branche."
branch_only:
  en: "{why} Only the history branch is read."
  fr: "{why} Seule la branche d’historique est lue."
no_branch:
  en: "No history branch is configured."
  fr: "Aucune branche d’historique n’est configurée."
no_branch_fix:
  en: "Run this beside a configuration that sets `archive.branch`."
  fr: "Lancez cette commande à côté d’une configuration qui définit `archive.branch`."
no_repository:
  en: "No repository on GitHub was found."
  fr: "Aucun dépôt GitHub n’a été trouvé."
no_repository_fix:
  en: "Give --repo OWNER/NAME."
  fr: "Indiquez `--repo PROPRIÉTAIRE/NOM`."
no_folder:
  en: "There is no such folder."
  fr: "Ce dossier n’existe pas."
no_folder_fix:
  en: "Give --from a folder of results, or --repo OWNER/NAME; `evalbot run` makes one."
  fr: "Donnez à `--from` un dossier de résultats (`evalbot run` en produit un), ou indiquez `--repo PROPRIÉTAIRE/NOM`."
unknown:
  en: "`{which}` names no result."
  fr: "`{which}` ne désigne aucun résultat."
unknown_fix:
  en: "Give `latest`, 2026-03-02, a commit, pr12, or a name from `evalbot archive list`."
  fr: "Donnez `latest`, 2026-03-02, un commit, pr12, ou un nom tiré de `evalbot archive list`."
no_case:
  en: "No run holds a case `{case}`."
  fr: "Aucune exécution ne contient de cas `{case}`."
no_case_fix:
  en: "Holdout cases are only counted."
  fr: "Les cas réservés sont seulement comptés, jamais nommés."
report:
  en: "Report: {path}"
  fr: "Rapport : {path}"
