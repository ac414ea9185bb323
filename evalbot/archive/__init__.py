"""Result files, their format version, and history."""
