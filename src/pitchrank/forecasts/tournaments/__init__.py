"""Whole tournaments: their files, and each team's chance of each stage."""
