"""Timings beside peers, and the calibration of every fitted constant."""
