"""The support bot of Fernwood, an imaginary shop. It needs no model and no key."""
