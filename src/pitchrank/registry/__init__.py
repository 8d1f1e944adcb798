"""Who the teams are, where they belonged and when, and what kind each tournament is."""

from pitchrank.names import TournamentClass
from pitchrank.registry.teams import Registry, load_registry

__all__ = ["Registry", "TournamentClass", "load_registry"]
