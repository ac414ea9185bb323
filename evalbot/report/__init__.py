"""Values as Markdown, HTML, terminal text, CSV and JUnit."""
