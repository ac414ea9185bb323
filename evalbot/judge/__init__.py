"""Asking what code cannot grade: of a model, or of a team's function."""
