"""Between a league's stored season and the forecast: cached fits, long runs, bracket files."""
