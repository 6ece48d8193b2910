"""Numerics that only basketball needs: possessions, the team sheet and the coaches' poll."""
