"""Files that list teams and not games: rosters, brackets and published tables."""
