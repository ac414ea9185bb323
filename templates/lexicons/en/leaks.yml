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
