"""From a grid to its columns: where the header is, and what each column holds."""
