"""People's labels, and the judge's agreement with them."""
