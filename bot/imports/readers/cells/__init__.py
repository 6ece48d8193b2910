"""What one cell means: a name, a score, a date or a keyword."""
