"""From the bytes of a CSV, workbook, JSON or zip file to grids of text."""
