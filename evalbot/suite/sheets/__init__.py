"""Spreadsheets: `rows` reads and writes any of them, `reading` and `writing` those of cases."""
