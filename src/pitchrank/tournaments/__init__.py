"""Whole tournaments: their files, and each team's chance of each stage."""

RUNS = 100_000
"""How often a tournament is played, unless the user says. A chance is then good to 0.3 points."""
