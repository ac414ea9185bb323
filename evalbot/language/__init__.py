"""Reading English and French: words, sentences, figures and personal data."""
