"""Works out what a file would change in a season. Nothing here stores anything."""
