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
