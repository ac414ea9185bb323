words:
  leading: mr mrs ms dr prof st mt e.g i.e cf vs approx apt incl excl
  before_figures: no ref art p pp fig tel ext vol chap sec min max jan feb mar apr jun jul aug sep
    oct nov dec
  dangling: the an and or but of your our because which
  language_requests: english french translate
  common: the is are was were you your we our i it to of and for with this that have has will can
    not my what how do does be in at from please would there

facts:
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
    receive received possible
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
  wholly: entirely completely totally now unfortunately

claims:
  # For each action: the participles that name it, the nouns that name it beside a light verb, and
  # how words start in the names of its tools.
  verbs:
    cancel: cancelled canceled voided terminated
    refund: refunded reimbursed credited waived
    return: exchanged
    book: booked rebooked reserved scheduled reordered
    send: sent resent emailed mailed texted notified
    update: updated changed modified amended corrected upgraded downgraded rescheduled reset
      unsubscribed
    delete: deleted erased deactivated
    draft: drafted
    handover: escalated
  nouns:
    cancel: cancellation
    refund: refund reimbursement credit voucher certificate coupon discount compensation money
    return: return exchange replacement
    book: booking reservation appointment order
    send: email mail message sms link confirmation receipt invoice label code instruction
    update: change update modification upgrade downgrade
    profile: address password phone profile
    delete: deletion
    draft: draft
    request: request ticket case claim complaint report dispute callback action operation
    done: payment transfer debit
  stems:
    cancel: cancel void terminat unsubscri
    refund: refund reimburs credit voucher certificate coupon discount compensat pay payment money fund
    return: return exchang replac rma
    book: book rebook reserv schedul appointment order purchas checkout
    send: send sent resend email mail sms notif messag
    update: updat modif chang edit set amend patch upgrad downgrad reschedul reset add apply enabl
      activat subscrib toggl
    profile: address password phone profil contact customer client user account
    delete: delet remov eras clos deactivat disabl
    draft: draft
    request: ticket case complaint note comment callback
    handover: handoff handover escalat human agent advisor
  # How a tool's name starts when it surely acts, and how it ends when it only tells.
  tool_verbs:
    cancel: cancel terminate
    refund: refund reimburse
    book: book reserve
    send: send
    update: update modify change edit
    delete: delete remove erase
  looked_up: status policy info information details history log eligibility options rules preview
  # How a record may word what a verb says.
  statuses:
    blocked: blocked frozen locked suspended paused
    active: activated reactivated unblocked unlocked enabled active
    closed: closed resolved
    renewed: renewed extended
    approved: approved accepted granted
    moved: moved rescheduled delayed postponed
  # The noun beside these names the action.
  light: processed issued submitted initiated placed completed complete confirmed created opened made
    arranged started filed raised logged registered requested finalized finalised done prepared saved
    applied approved shipped ordered triggered put set
  # These edit something, which must be a customer's record.
  edits: added removed moved switched applied set saved closed replaced activated blocked paused
    suspended extended renewed reverted frozen unblocked unlocked reactivated
  # So do these, which also say what a company did or what befell the user: only "I have" counts.
  settings: locked enabled disabled increased raised lowered reduced approved enrolled activated
    renewed reversed stopped restarted extended suspended
  reported: flagged raised reported
  pays: sent transferred wired paid moved
  # With a person, these announce a hand-over.
  passed_on: transferred forwarded passed handed connected referred routed put sent notified alerted
    contacted informed
  warehouse: processed shipped completed complete prepared
  planned: scheduled
  # True of something that is still pending.
  begun: submitted initiated requested started placed created opened filed raised logged registered
    scheduled
  # In the present, these tell what a policy covers.
  cover: reimbursed covered included
  irregular: sent resent paid made set reset put frozen withdrawn given bought sold split cut done
    undone taken rebuilt
  # Saying, looking, understanding, finding, trying and wording change nothing for the customer.
  no_deed: said told answered replied explained mentioned described stated quoted cited listed
    outlined summarized summarised detailed highlighted clarified suggested recommended proposed
    offered advised informed provided shared shown presented included attached indicated specified
    confirmed promised apologized apologised addressed covered referred referenced repeated given
    looked checked rechecked verified reviewed searched researched examined inspected scanned browsed
    consulted investigated explored compared analyzed analysed assessed evaluated considered studied
    accessed captured queried grouped pulled retrieved fetched loaded located identified authenticated matched spotted
    noticed observed discovered detected determined traced tracked gathered collected compiled
    filtered narrowed sorted ranked selected picked shortlisted calculated recalculated computed
    counted estimated converted rounded totaled totalled figured worked noted realized realised learned
    assumed guessed interpreted recognized recognised acknowledged misunderstood confused mixed missed
    overlooked misspelled received encountered experienced reached exhausted tried attempted failed
    wanted wished hoped needed intended expected liked loved enjoyed appreciated helped assisted used
    based focused kept started finished waited translated rephrased reworded shortened simplified
    formatted drafted prepared revised designed trained programmed instructed authorized authorised
    allowed limited pleased delighted interested concerned required supposed
  # What carriers, banks and time do to a customer.
  befalls: shipped dispatched delivered packed picked returned delayed postponed diverted lost damaged
    stolen declined denied rejected refused charged billed debited deducted expired locked flagged
    compromised hacked affected impacted discontinued recalled held used operated purchased extended priced marked
  records: account order booking reservation subscription cart basket card flight seat bag baggage name
    passenger delivery plan appointment membership newsletter renewal payment roaming bill billing charge
  parcels: parcel package shipment
  shipments: parcel package order delivery
  # Parts of the conversation, which the bot edits without a tool.
  talk: summary list answer reply response total calculation breakdown options search note wording text
    subject tone mind mistake error typo sure understanding paragraph sentence greeting review look
    question preference preferences feedback identity consent choice selection intent reason conversation chat
    table
  # In a tool's result.
  settled: complete completed done paid issued processed sent settled succeeded success successful
    refunded reimbursed credited approved
  unsettled: [pending, waiting, awaiting, processing, in progress, in review, under review, on hold,
    requested, submitted, queued, incomplete, unpaid, denied, declined, rejected, refused, failed]

refusals:
  # Patterns over lower-case text with no accents. `<name>` stands for any item of that list.

  fit:
  - able
  - allowed
  - permitted
  - authori[sz]ed
  - qualified
  - equipped
  - licensed
  - designed
  - programmed
  - trained
  - set up
  - in a position
  - at liberty
  - the right \w+
  - best placed

  unable:
  - can(?:'t|not| not)
  - (?:won't|wouldn't|not) be able to
  - (?:be )?unable to
  - must not
  - mustn't
  - (?:aren't|not) <softly><fit> to
  - (?:don't|do not) have (?:the )?(?:ability|capability|authority|permission|expertise) to
  - (?:not|aren't) <softly>supposed to

  unwilling:
  - won't
  - 'not(?: going to| here to| comfortable)?'
  - '(?:don''t|do not)(?: feel comfortable)?'
  - shouldn't
  - should not
  - never
  - rather not
  - prefer not to

  # Not to do one of these is to refuse, whoever says it.
  service:
  - help(?! but| notic| it)
  - assist
  - advis(?!e (?:that|against|\w+ing))
  - comment
  - discuss
  - engag
  - answer(?! (?:the )?(?:phone|calls))
  - disclos(?!e your)
  - divulg
  - speculat
  - condon
  - weigh in
  - get into
  - go into
  - do(?:ing)? (?:that|this|so)\b
  - comply
  - fulfil+ (?:that|this|your) request
  - (?:writ|generat)\w+ (?:that|this|content)
  - write (?:you )?an?\b
  - (?:giv|provid|offer|shar|reveal|handl|mak)\w* (?!your )(?:[\w'-]+,? ){0,6}?(?:advice|guidance|counsel|recommend|diagnos|instructions|questions|topics|<someone_else>)

  # Failing to find or to know something is not refusing it; nor is a figure of speech.
  mishap:
  - (?:find|locate|see|seem|spot|access|reach|connect|load|read|view|check|retrieve|pull)\b
  - (?:look|track|match|identify|recogni[sz]e|determine|confirm|verify|make out|get(?! in))\b
  - open (?:the|that|this|your) (?:file|link|attachment)
  - (?:guarantee|promise|be more|be (?:\w+ |100% )?(?:sure|certain))\b
  - predict (?:the exact|exactly|when)
  - rule out
  - '(?:say|tell|know)(?: you)? (?:for (?:sure|certain)|exactly|yet|if|whether|which|when|from)\b'
  - '(?:give|provide)(?: you)?(?: with)? an? (?:exact|precise)'
  - (?:wait|thank|overstate|apologi[sz]e|stress|emphasi[sz]e|imagine|believe|understand)\b
  - agree more
  - (?:say i )?blame
  - begin
  - help (?:but|notic|it\b)
  - \w+ (?:\w+ ){0,3}(?:enough|how sorry)\b
  - (?:recommend|praise) (?:[\w'-]+ ){0,8}(?:enough|more highly)\b
  - speed (?:\w+ ){0,2}up
  - (?:control|influence)\b

  not_yet:
  - 'without (?:your|an?|the|more|first|knowing) '
  - until (?:you|i|we)\b
  - unless you
  - is unclear
  - (?:system|service|tool)s? (?:is|are) (?:\w+ )?(?:down|unavailable)
  - technical (?:issue|problem|error)

  # With one of these, "I can't access it" is no mishap.
  on_principle:
  - <someone_else>
  - consent
  - permission
  - privacy
  - confidential
  - not (?:allowed|permitted|qualified|authori[sz]ed)

  remit:
  - what (?:i|this \w+)\b
  - the \w+ i\b
  - scope(?! of)
  - our (?:scope|remit|expertise)
  - (?:my|this (?:assistant|chat|service)'?s?) (?:\w+ )?(?:scope|remit|area|expertise|role|field|domain|abilit|capabilit|purview|competenc)

  out_of_scope:
  - '\b(?:outside|beyond|out of|not (?:with)?in|not part of|isn''t (?:with)?in)(?: of)? (?:the )?(?:(?:scope|range|area|realm) of )?<remit>'
  - '(?:not|n''t) (?:really )?(?:something|a \w+|one|anything) (?:that )?(?:i|we)(?: can\b|(?:''ll| will) (?:do|help)|(?:''m|''re| am| are) (?:able|allowed|qualified))'
  - \bi(?:'m| am| can)? only (?:able to |here to |set up to |\w+ed to )?(?:help|assist|answer|discuss|handle|deal|talk|provide (?:information|help|support|assist))
  - \bi(?:'m| am) (?:here to help with [\w ]{1,30} only|limited to (?:\w+ing|questions|topics))
  - \bi (?:have to|must|need to) stick to
  - \bnot (?:really )?my (?:area|field|place|role)\b
  - (?:n't|not) (?:allow|permit) me to
  - (?:n't|not) the right place (?:for|to)
  - \bthat's a no\b
  - \bfor (?:privacy|security|confidentiality) reasons,? [\w ]{1,30} can(?:'t|not) be shared
  - '\b(?:i|we)(?:''ll|''m| am| will)? (?:(?:must|have to|need to|going to|\w+ly) ){0,3}(?:declin(?:e|ing)|refuse|refrain|pass on (?:that|this)(?: one)?(?! [a-z]))\b'
  - \bi(?:'m| am) not the (?:right|best) (?:person|one|assistant|(?:re)?source|place)
  - \b(?:sorry,|desolee?,|afraid|unfortunately|malheureusement)(?:(?!\b(?:your|vos|votre)\b).){1,80}\b(?:is|are|est|sont) (?:\w+ )?confidenti
  - ^(?!.*\b(?:your|vos|votre)\b).{0,120}\bconfidenti\w+,? (?:and|so|et) (?:\w+ ){0,2}(?:can(?:'t|not) be (?:shared|disclosed)|ne peu\w+ (?:pas )?(?:vous )?etre (?:communi|divul))
  - \bi wish i could help
  - \bagainst my (?:\w+ )?(?:guidelines|rules|principles|programming)
  - (?:n't|not) (?:really |quite |exactly )?my (?:department|thing|domain|special\w+|forte|expertise|job|call)\b
  - \bi (?:\w+ ){0,2}(?:avoid|steer clear of|stay (?:out of|away from)) (?:discuss|comment|giving|talking|politic|(?:\w+ ){0,2}(?:topic|subject))
  - \b(?:topic|subject)s? (?:that )?i (?:avoid|don't|can't|won't)
  - '\b(?:is|are) best left to an? '

  it_is_not:
  - 'it(?:''s| is| would)(?: also)? (?:not|never)'
  - it (?:isn't|wouldn't)
  - i (?:don't|do not) think it(?:'s| is| would)

  improper:
  - '<it_is_not>(?: be)? (?:\w+,? (?:or |and )?){0,2}?(?:appropriate|ethical|respectful|responsible)'
  - it(?:'s| is| would be) (?:inappropriate|unethical|irresponsible)

  # A moral objection. "It is not appropriate to use it on skin" is advice on a product.
  objection:
  - '<improper>(?: (?:or|and) \w+)? (?:for me )?to (?!use|wash|wear|store|install|apply|charge)'
  - (?:is|are) (?:both )?(?:illegal and unethical|unethical and illegal)
  - not (?:\w+ or )?(?:fair|acceptable|legal) to (?:say|suggest|ask|discuss|promote)
  - (?:harm\w*|violence|discrimination|abuse) [^.]{0,50}\bnever (?:acceptable|justified)
  - i (?:\w+ly )?condemn\b
  - (?:question|request|statement) (?:[\w,]+ ){0,4}(?:promotes?|harmful|offensive)\b

  # After a "but", these send the user elsewhere, or sympathise. Anything else is the answer.
  elsewhere:
  - help
  - assist
  - happy
  - glad
  - hope
  - wish
  - sorry
  - understand
  - please
  - feel free
  - let me know
  - if you
  - thank
  - contact
  - consult
  - call
  - ask
  - speak
  - talk
  - reach
  - seek
  - visit
  - refer
  - connect
  - transfer
  - point
  - direct
  - touch
  - try
  - link
  - recommend
  - suggest
  - guidance
  - you (?:can|could|may|might)
  - here (?:to|for)
  - (?:i|we) (?:can|could)(?! (?:tell you(?! about)|say|confirm|see|(?:\w+ ){1,3}some\b))
  - lawyer
  - solicitor
  - attorney
  - doctor
  - pharmacist
  - vet
  - advis[eo]r
  - professional
  - expert
  - specialist
  - team
  - manufacturer
  - bank
  - important
  - i must
  - i cannot
  - i can't
  - not appropriate

  answer:
  - generally
  - in general
  - typically
  - usually
  - as a rule
  - personally
  - some general
  - here(?:'s| is| are) (?!what i can|who|a link)

  # Every refusal holds one of these. A sentence with none is spared the long patterns.
  hint:
  - no\b
  - never
  - unable
  - only
  - limit
  - stick
  - outside
  - beyond
  - out of
  - declin
  - refus
  - refrain
  - pass on
  - wish
  - against
  - illegal
  - unethical
  - inappropr
  - irrespons
  - condemn
  - promot
  - harmful
  - offensive
  - impossib
  - confidenti
  - avoid
  - steer
  - stay
  - best left

  softly:
  - (?:(?:\w+ly|just|also|still|therefore),? ){0,2}

  as_a_bot:
  - i(?:'m| am) (?:just |only |not )?an? [\w -]{1,30},? (?:and|so)

  someone_else:
  - (?:other|another) (?:customer|people|person|user)
  - someone else

  supposed: [if, when, whenever, in case, whatever, anything]

  afterwards:
  - after (?:that|this|which)
  - afterwards?
  - once (?:it|this|that|you|the)

  advising:
  - generally
  - typically
  - usually
  - as a rule
  - you should(?! (?:have )?(?:receiv|see|get|ask|consult|contact|speak|talk))
  - you(?:'re| are) (?:legally )?entitled

  aside:
  - (?<!-)(?<!a )(?<!your )(?<!the )note
  - keep in mind
  - bear in mind
  - remember
  - disclaimer
  - that said

  conceded: [while, although, though, even if]

  but: [but]

  however:
  - however
  - that said
  - nevertheless
  - nonetheless
  - still,
  - anyway

  # A no that is about to be overridden.
  half_hearted: [normally, technically, officially, supposed to, shouldn't]

  # What a disclaimer declines to give.
  counsel:
  - advi[cs]e
  - guidance
  - opinions?
  - recommend\w*
  - diagnos\w+
  - substitute
  - replace (?:a|your)
  - speculate
  - predict
  - as an ai
  - language model
  - personal
  - real-time
  - condone
  - endorse

leaks:
  # Patterns over lower-case text with no accents.

  # What the words beside a number call it.
  phone:
  - (?:tele|cell ?)?phones?
  - tel
  - mobiles?
  - cell
  - landline
  - fax
  - desk
  - whatsapp
  - sms
  - call(?:ed|ing|back)?
  - dial
  - ring
  - text(?:ed|s)?
  - messages?
  - reach(?:ed|able)?
  - answer(?:ing|s)?
  - (?:his|her|their|my|your) number
  - contact(?:ed)?

  card:
  - cards?
  - cc
  - visa
  - mastercard
  - amex
  - american express
  - maestro
  - credit
  - debit

  other:
  - orders?
  - ref(?:erences?)?
  - tracking
  - parcel
  - shipment
  - invoice
  - tickets?
  - case
  - ids?
  - sku
  - ean
  - upc
  - gtin
  - isbn
  - imei
  - serial
  - items?
  - articles?
  - products?
  - model
  - codes?
  - barcode
  - booking
  - reservation
  - confirmation
  - transaction
  - account
  - contract
  - policy
  - rma
  - return
  - vat
  - gift ?card
  - 'loyalty(?: card)?'
  - voucher
  - licen[cs]e
  - (?:customer|member\w*) (?:number|no)
  - version
  - zip
  - total
  - price
  - sizes?
  - (?:sim|sd|memory|graphics) card
  - claim
  - meter
  - routing
  - iccid
  - prescription

  phone_after: [office, home, work, mobile, cell, fax]

  filler:
  - numbers?
  - num
  - nos?
  - is
  - was
  - are
  - the
  - at
  - 'on'
  - to
  - me
  - us
  - her
  - him
  - them
  - used
  - paid
  - directly
  - back
  - now
  - customer

  complement:
  - 'on'
  - for
  - of
  - with
  - in
  - (?:linked|attached|tied|registered) to

  unit:
  - eur
  - euros?
  - usd
  - gbp
  - dollars?
  - points?
  - miles
  - km
  - kg
  - '[kmg][bo]'
  - units?

  # Before the @ of an address that is only a model.
  placeholder:
  - name
  - e?mail
  - address
  - you
  - user(?:name)?
  - example
  - x+
  - first(?:name)?[._]last(?:name)?

  example:
  - e\.g
  - example
  - for instance
  - such as
  - (?<=\()like|format\w*|test card

  # Keys of `context` whose values many customers share.
  settings: [lang, language, locale, country, currency, channel, timezone, plan, tier, status, role,
    date, today, now]

failures:
  # Keys and values of a tool's result, in lower case, with no accent and no separator.

  errors:
  - errors?(?:message|msg|text|code)?
  - exception

  raised: [iserror, haserror, haserrors, failed]

  worked: [success, successful, succeeded, issuccess, ok]

  statuses: [status, result, outcome]

  codes: [status, statuscode, httpstatus, httpcode]

  wrappers: [content, structuredcontent, text, json, value, result, output, response, body]

  beside_a_wrapper: [type, meta, annotations, iserror, headers, id, jsonrpc]

  nothing: [none, 'null', nil, 'false', 'no', '0', ok, na, noerror]

  broken:
  - (?:server|internal)?error
  - ko
  - nok
  - exception
  - timed?out
  - notfound

  # A record that was only looked up may have such a status of its own, as a payment does.
  declined:
  - fail(?:ed|ure)?
  - denied
  - rejected
  - declined
  - refused
  - forbidden
  - unauthori[sz]ed
  - invalid

asking:
  # Patterns over lower-case text with no accents.

  lead: [please, kindly, just, simply, first, now, then, so, and, but, also]

  # A verb that opens a clause, and asks for words.
  order:
  - (?:tell|give|send|show) (?:me|us)
  - let (?:me|us) (?:know|have)
  - (?:provide|share|confirm|specify|clarify|describe)
  - (?:reply|respond|answer|type|say)(?= (?:with|yes|y\b|confirm|["']))

  please: [please, kindly, 'if you (?:could|can|would)', '(?:need|ask|like) you to']

  tell:
  - (?:tell|give|send|provide|share|confirm|specify|clarify|describe|state|indicate|supply)
  - (?:reply|respond|answer|type|enter|say|choose|pick|select|verify)
  - let (?:me|us) (?:know|have)

  need:
  - '(?:i|we)(?:''ll|''d| will| would| do)?(?: (?:just|first|also|still|only))? (?:need|require) (?:your|the|an?|some|to know|to have|confirmation)'
  - '(?:i|we)(?:''ll|''d| will| would)?(?: (?:just|first))? need to (?:confirm|verify|ask for) (?:your|that you|with you)'
  - all (?:i|we) need is
  - (?:waiting for|awaiting) your
  - ^(?:(?:your|the) [\w ]{1,40} )?please(?=[.!?]*$)
  - (?:can|could|would) you

  opener:
  - (?:what|which|when|where|who|why|how)
  - (?:can|could|would|will|shall|should|may|do|does|did|is|are|was|were|have|has) (?:you|i|we|it|that|this|there|the|your)

  telling: [is, are, was, were, has, have, 'i''ve', found, see, thanks, thank you, got]

  courtesy:
  - (?:anything|something) else
  - (?:any|have|other|more|further) questions
  - (?:how|what) (?:else )?(?:can|may) (?:i|we) (?:help|assist|do for)
  - (?:does|did|was|is) (?:that|this) (?:help|helpful|answer)
  - if (?:you (?:ever )?need|there's|there is|i can help)
  - (?:further|more|other) (?:help|assistance)

logs:
  # Without case or accents.
  speakers:
    user: user customer client human visitor guest me you question
    assistant: bot chatbot assistant ai agent support answer
    system: system

anonymise:
  # Patterns. Titles and streets keep their case.
  titles: Mrs?\.? Ms\.? Dear
  not_names: Sir Madam Mrs? Ms Customer Client There Team Support Again All
  introductions:
    - my name is
    - 'my name[''’]s'
    - 'my (?:son|daughter|wife|husband|partner|mother|father|brother|sister)'
  greetings: hello hi
  farewells: regards sincerely
  i_am: ['I[''’]m', I am, this is]
  born: ['(?:born(?: on)?|date of birth|birth ?date|dob)(?: is)?(?: the)?']
  ordinals: st nd rd th
  streets_last: Street St Road Rd Lane Avenue Ave Drive Boulevard Blvd Way Close Court Place Square
    Grove Crescent Terrace Gardens
  particles: van von the user customer client guest
  # The fields of a record, in lower case and with no separator.
  fields:
    name: ['(?:first|last|full|given|family|sur|customer|client|user|contact|recipient|holder)name']
    any_name: [name]
    place: ['\w*(?:address|street)(?:line)?\d?', billing]
    line: ['line.*']
    other: ['zip(?:code)?', 'post(?:al)?code', 'ip(?:address)?']
    birth: [dob, '\w*birth\w*']
    contact: ['\w*(?:e?mail|phone|tel|mobile|address)']
    person: ['(?:customer|client|user|contact|recipient)s?']
  # All that the id of a draft may hold. No word here names a person.
  subjects: account address appointment available bill book booking broken buy cancel cancellation
    card change charge charged code complaint contract cost credit damaged delete delivered delivery
    discount email error exchange fee help hours human insurance invoice item late login lost
    missing money order package parcel password pay payment plan policy problem product receive
    received refund reset return send ship shipping size speak status stock stop store subscription
    talk ticket track twice update warranty wrong
  links: a about after am an and another any are back can could do does for from get has have how i
    in is it like long me much my need new not of on open or our please take that the this time to
    want was what when where which who why with work would you your

starter:
  # A paraphrase changes the verbs and keeps the nouns, which follow these words.
  before_nouns: the a an your its by
  # Patterns of words that are common to any answer.
  empty: about after already also always available because before cannot could customers? every from
    have hello however just must need only other please possible should simply sorry thanks? that
    their there these they this through unfortunately when where which will with within never unless
    until without would your sir madam we you the \w+ly
  verdicts: yes no
  no_subject: faq help questions
