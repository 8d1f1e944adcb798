"""A tournament whose file has been checked, with its teams numbered and its venues found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pitchrank.forecasts.directory import Place
from pitchrank.tournaments import schema

WIN = "win"


class Ground(NamedTuple):
    """Where a match is played. In a `home_leg`, the first-named side is the host."""

    place: Place | None = None
    home_leg: bool = False


class Source(NamedTuple):
    """Where a tie's side comes from.

    `name` is that of a team, a group or a tie. A side that is among the `best` in its `position`
    has the names of the groups that it may come from, with slashes between.
    """

    kind: Literal["team", "group", "best", "winner", "loser"]
    name: str
    position: int = 0


@dataclass(frozen=True)
class Group:
    """`matches` gives the ground of each pair, by the teams' numbers, with the home side first."""

    name: str
    teams: Sequence[int]
    matches: Mapping[tuple[int, int], Ground]


@dataclass(frozen=True)
class Tie:
    id: str
    sides: tuple[Source, Source]
    ground: Ground


@dataclass(frozen=True)
class Round:
    """A round that leads nowhere, such as a match for third place, has no `stage`."""

    stage: str | None
    ties: Sequence[Tie]
    rules: schema.RoundRules


@dataclass(frozen=True)
class Best:
    """The `slots` of the bracket that go to the best teams in one `position` of the groups.

    Row n of `allocation` has the group that fills each slot, when the bits of n mark the groups
    whose teams have qualified. `groups` lists those that take part.
    """

    position: int
    groups: Sequence[str]
    slots: Sequence[tuple[str, int]]
    allocation: NDArray[np.intp]


@dataclass(frozen=True)
class Plan:
    """`tournament` is the feed's name for its matches, and `kind` their class."""

    rules: schema.TournamentRules
    tournament: str
    kind: str
    teams: Sequence[str]
    hosts: frozenset[str]
    groups: Sequence[Group]
    best: Best | None
    rounds: Sequence[Round]

    @property
    def stages(self) -> list[str]:
        return [*(each.stage for each in self.rounds if each.stage), WIN]
