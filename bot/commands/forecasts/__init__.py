"""Forecasts."""

COMMANDS = ()
