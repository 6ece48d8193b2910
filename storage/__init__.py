"""The record of leagues and games, and the only SQL."""
