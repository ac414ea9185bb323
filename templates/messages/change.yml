added:
  en: "Case `{case}` is added{title}."
  fr: "Le cas `{case}` est ajouté{title}."
removed:
  en: "Case `{case}` is removed{title}."
  fr: "Le cas `{case}` est supprimé{title}."
case_changed:
  en: "In `{case}`, `{key}` was “{was}” and is now “{now}”."
  fr: "Dans `{case}`, `{key}` valait « {was} » et vaut maintenant « {now} »."
case_set:
  en: "In `{case}`, `{key}` is added: “{now}”."
  fr: "Dans `{case}`, `{key}` est ajouté : « {now} »."
case_unset:
  en: "In `{case}`, `{key}` is removed; it was “{was}”."
  fr: "Dans `{case}`, `{key}` est retiré ; il valait « {was} »."
case_edited:
  en: "In `{case}`, `{key}` is edited."
  fr: "Dans `{case}`, `{key}` est modifié."
config_changed:
  en: "In the configuration, `{key}` was “{was}” and is now “{now}”."
  fr: "Dans la configuration, `{key}` valait « {was} » et vaut maintenant « {now} »."
config_set:
  en: "In the configuration, `{key}` is added: “{now}”."
  fr: "Dans la configuration, `{key}` est ajouté : « {now} »."
config_unset:
  en: "In the configuration, `{key}` is removed; it was “{was}”."
  fr: "Dans la configuration, `{key}` est retiré ; il valait « {was} »."
config_edited:
  en: "In the configuration, `{key}` is edited."
  fr: "Dans la configuration, `{key}` est modifié."
function:
  en: "The function that grades {criterion} is edited."
  fr: "La fonction qui note « {criterion} » est modifiée."
calibration:
  en: "The judge's calibration record is changed."
  fr: "Le relevé de calibration du juge est modifié."
holdout:
  en: "{n} holdout {n:case is|cases are} added, edited or removed."
  fr: "{n} cas {n:réservé ajouté, modifié ou supprimé|réservés ajoutés, modifiés ou supprimés}."
