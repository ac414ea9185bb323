# `evalbot demo`.

opening:
  en: "A shop's bot does not understand “We have moved”, so a pull request edits {prompt}, and tidies it on the way:"
  fr: "Le bot d’une boutique ne comprend pas « We have moved ». Une pull request modifie donc {prompt}, et le retouche au passage :"
closing:
  en: "On GitHub, this is the pull request's comment, and its check is red.\nNext: `evalbot demo --keep shop` to play with this bot, or `evalbot init` in your own repository."
  fr: "Sur GitHub, ceci est le commentaire de la pull request, dont la vérification est rouge.\nEnsuite : `evalbot demo --keep boutique` pour essayer ce bot, ou `evalbot init` dans votre dépôt."
kept:
  en: "The shop is in {folder}. Edit its prompt or its help pages, then run `evalbot check --base main` there."
  fr: "La boutique est dans {folder}. Modifiez son prompt ou ses pages d’aide, puis lancez-y `evalbot check --base main`."
exists:
  en: "This already exists."
  fr: "Cet emplacement est déjà pris."
exists_fix:
  en: "Give `--keep` a new folder."
  fr: "Donnez à `--keep` un nouveau dossier."
first_commit:
  en: "Open the shop"
  fr: "Ouvrir la boutique"
second_commit:
  en: "Understand more of what customers say"
  fr: "Mieux comprendre ce que disent les clients"
