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
