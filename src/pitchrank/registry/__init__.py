"""Who the teams are, where they belonged and when, and what kind each tournament is."""

from pitchrank.registry.teams import Registry, load_registry
from pitchrank.registry.tournaments import TournamentClass

__all__ = ["Registry", "TournamentClass", "load_registry"]
