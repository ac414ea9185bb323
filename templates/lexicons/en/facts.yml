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
