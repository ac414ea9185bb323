"""Derive a version, run a few cases, compare counts: blame, mutants and variants."""
