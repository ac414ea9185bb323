# Without case or accents.
at_most: [up to, at most, no more than, not more than, maximum, max, capped at, limited to, limit of, not exceed, or less]
at_least: [at least, no less than, not less than, minimum, starting at, starting from, or more]
per: per a an each every
periods:
  hour: hour hourly
  day: day daily
  week: week weekly
  month: month mo monthly
  quarter: quarter quarterly
  year: year yr annum yearly annual annually
period_endings: ly annual
former: was were used previously formerly originally old earlier advertised
present: now currently today since actually actual current new
unlike: unlike whereas
pending: [as soon as, once, when, until, if]
unit_openers: in
every: every
not_plurals: news goods means his its has was does yes this
small_words: 'a an the of per s # °'
linking: is are
restrictions: if unless only except with when incl excl including excluding
fillers: your our their number
spellings: [advisor adviser, catalogue catalog, centre center, theatre theater, licence license,
  grey gray, cheque check, programme program, defence defense, '& and et', saint st, mount mt,
  child children, person people, foot feet, tooth teeth, mouse mice, business working]
negations: not no non never neither nor without
transparent: a an the any your our be been being yet longer currently fully really actually normally
  usually always generally typically necessarily automatically considered going able offer offers
  offered have has had get gets got take takes cost costs include includes included accept accepts
  accepted need needs require requires eligible entitled qualify qualifies come comes issue issued
  receive received possible non
conditions: if unless
subjects: then it they we you there
ruled_out: available offered possible included required needed necessary accepted allowed option
  applicable
copulas: is are s longer an currently
auxiliaries: can could will would do does did is are was were may must should
nothing: no none nothing neither
another_clause: problem worries matter doubt it this and but
range_openers: between from
range_links: to a through until till
labels: option step zone plan tier level
changes_stems: increas extend chang rais rose went
rank_endings: st nd rd th
asides: full whole more additional extra consecutive paid unpaid vacation holiday sick
rates: once twice times per
# By multiple of a base unit. Symbols and names that both languages share stand under English.
units:
  1 second: [second, seconds, sec, secs]
  60 second: [minute, minutes, min, mins]
  3600 second: [hour, hours, hr, hrs, h]
  86400 second: [day, days, calendar day, calendar days]
  604800 second: [week, weeks, wk, wks]
  1209600 second: [fortnight]
  1 month: [month, months]
  12 month: [year, years, yr, yrs]
  1 business day: [business day, business days, working day, working days, work day, work days,
    workday, workdays, weekday, weekdays]
  1 jour ouvrable: [business day, business days, working day, working days]
  1 business hour: [business hour, business hours, working hour, working hours]
  1 %: ['%', percent, per cent, pct]
  1 EUR: [€, eur, euro, euros]
  0.01 EUR: [cent, cents]
  1 USD: [$, usd, us $, $ us, dollar, dollars, us dollars]
  0.01 USD: [cent, cents]
  1 CAD: [$, cad, ca $, c $, $ ca, dollar, dollars, canadian dollars]
  1 AUD: [au $, $, aud, dollar, dollars, australian dollars]
  1 GBP: [£, gbp, pound, pounds, pounds sterling]
  0.01 GBP: [p, pence]
  1 CHF: [chf, swiss francs]
  1 JPY: [¥, jpy, yen]
  1 INR: [₹, inr, rupees]
  0.001 gram: [mg]
  1 gram: [g, gram, grams]
  1000 gram: [kg, kgs, kilo, kilos, kilogram, kilograms]
  1 millimetre: [mm, millimetre, millimetres, millimeter, millimeters]
  10 millimetre: [cm, centimetre, centimetres, centimeter, centimeters]
  1000 millimetre: [m, metre, metres, meter, meters]
  1000000 millimetre: [km, kilometre, kilometres, kilometer, kilometers]
  1 millilitre: [ml]
  10 millilitre: [cl]
  1000 millilitre: [l, litre, litres, liter, liters]
  1 pound: [lb, lbs, pound, pounds]
  1 inch: [inch, inches]
  12 inch: [ft, foot, feet]
  1 mile: [mile, miles, mi]
  1 megabyte: [mb, megabytes]
  1000 megabyte: [gb, gigabytes]
  1000000 megabyte: [tb, terabytes]
  1 volt: [v, volt, volts]
  1 watt: [w, watt, watts]
  1000 watt: [kw]
  1 °C: [° c, °, degrees, degrees celsius, degrees c]
  1 °F: [° f, °, degrees, degrees fahrenheit, degrees f]
scales: {thousand: 1000, million: 1000000, billion: 1000000000, trillion: 1000000000000, billions: 1000000000,
  lakh: 100000, crore: 10000000}
numbers: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9,
  ten: 10, eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17,
  eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70,
  eighty: 80, ninety: 90, hundred: 100}
ranks: {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9,
  tenth: 10, eleventh: 11, twelfth: 12, thirteenth: 13, fourteenth: 14, fifteenth: 15, sixteenth: 16,
  seventeenth: 17, eighteenth: 18, nineteenth: 19, twentieth: 20, thirtieth: 30, fortieth: 40,
  fiftieth: 50}
months: {1: january jan, 2: february feb, 3: march mar, 4: april apr, 5: may, 6: june jun, 7: july
    jul, 8: august aug, 9: september sep, 10: october oct, 11: november nov, 12: december dec}
beyond: [well over, well under, well above, well below, far more than, much more than, far less than, much less than]
absent: optional unnecessary unavailable excluded discontinued impossible
wholly: entirely completely totally currently now unfortunately
