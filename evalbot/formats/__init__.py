"""Text, YAML, JSON, spreadsheets and globs, as people really save them."""
