"""How much evalbot agrees to read. Each limit is far above real use, and is refused at once."""

FILE_MB = 50
"""Size of one file, in MB."""
UNZIPPED_MB = 200
"""Size of an XLSX workbook or a DOCX document once unzipped, in MB."""
MARKUP_MB = 20
"""Size of an HTML page, or of a DOCX or PDF document unpacked and without its pictures, in MB."""
PAGES = 2_000
"""Pages in a PDF document."""
CASES = 100_000
"""Cases in a suite, and rows in a sheet."""
COLUMNS = 1_000
"""Columns in a sheet, up to the last that is filled."""
CELLS = 5_000_000
"""Cells in a workbook, empty ones between others included."""
NESTING = 64
"""Levels of nesting in YAML or JSON."""
YAML_VALUES = 3_000_000
"""Values in a YAML file, with each alias counted as all that it repeats."""
PROBLEMS = 100
"""Problems, and warnings, listed at once."""
