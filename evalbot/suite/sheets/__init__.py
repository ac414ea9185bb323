"""Cases in spreadsheets: what a cell means, which key a column holds, and whole rows."""
