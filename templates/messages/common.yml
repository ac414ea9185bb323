# Said by many commands.

did_you_mean:
  en: "Did you mean `{name}`?"
  fr: "Vouliez-vous dire `{name}` ?"
