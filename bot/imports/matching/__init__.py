"""Which of the league's teams and stored games a file's names and rows are."""
