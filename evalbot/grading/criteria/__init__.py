"""One module for each criterion."""
