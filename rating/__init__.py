"""Rating systems and forecasts: pure numerics, with no I/O, clock or async."""
