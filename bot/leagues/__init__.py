"""A league in memory: its settings, its season, its tables, and changes to it."""
