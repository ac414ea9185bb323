"""How much evalbot agrees to read. Each limit is far above real use, and is refused at once."""

FILE_MB = 50
UNZIPPED_MB = 200
CASES = 100_000
ROWS = 200_000
COLUMNS = 1_000
NESTING = 64
ALIASED_VALUES = 5_000_000
