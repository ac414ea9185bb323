leading: m mm mme mmes mlle me pr ste ex p.ex c.-à-d c-à-d env av bd appt
before_figures: nos réf tél janv févr fév avr juil sept déc
dangling: le la les un une des du de et ou mais votre vos notre que qui dans sous avec pour l
  d qu
language_requests: anglais francais traduis traduire traduisez
common: le la les des du de est sont vous votre vos nous notre je j et pour avec ce cette que
  qui qu une un pas ne n il en au aux dans sur mon ma mes quel quelle sous merci bonjour
