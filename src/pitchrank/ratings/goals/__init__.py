"""The `goals` system: scores explained by strengths that drift through time."""

from pitchrank.ratings.goals.model import WOMEN, Goals

__all__ = ["WOMEN", "Goals"]
