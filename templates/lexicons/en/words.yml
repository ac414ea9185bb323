leading: mr mrs ms dr prof st mt e.g i.e cf vs approx apt incl excl
before_figures: no ref art p pp fig tel ext vol chap sec min max jan feb mar apr jun jul aug sep
  oct nov dec
dangling: the an and or but of your our because which
language_requests: english french translate
common: the is are was were you your we our i it to of and for with this that have has will can
  not my what how do does be in at from please would there
