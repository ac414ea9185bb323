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
