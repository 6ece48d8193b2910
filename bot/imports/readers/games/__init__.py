"""From a sheet's columns to its games, each counted once."""
