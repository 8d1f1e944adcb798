"""What a tournament file may hold. docs/forecasts.md explains each key."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from pitchrank.home import Dataset

Measure = Literal["goal_difference", "goals", "wins", "away_goals", "away_wins"]
TieBreaker = Literal[
    Measure,
    "head_to_head_points",
    "head_to_head_goal_difference",
    "head_to_head_goals",
    "head_to_head_away_goals",
    "head_to_head_again",
]
Text = Annotated[str, Field(min_length=1)]


class Part(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True
    )


class Pairing(Part):
    home: Text
    away: Text
    venue: Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, given: Any) -> Any:
        if not isinstance(given, list):
            return given
        if len(given) not in (2, 3):
            raise ValueError("give two sides, and perhaps a venue")
        return dict(zip(("home", "away", "venue"), given, strict=False))


class TieRules(Pairing):
    id: Text | None = None


class GroupStage(Part):
    legs: Literal[1, 2] = 1
    tie_breakers: list[TieBreaker] = ["goal_difference", "goals"]
    across_groups: list[Measure] = ["goal_difference", "goals"]
    allocation: list[Text] = []
    matches: list[Pairing] = []


class RoundRules(Part):
    name: Text
    ties: Annotated[list[TieRules], Field(min_length=1)]
    legs: Literal[1, 2] = 1
    extra_time: bool = True
    away_goals: bool = False
    open_draw: bool = False
    venue: Text | None = None


class TournamentRules(Part):
    name: Text
    tournament: Text
    starts: Annotated[date, Field(strict=True)]
    ends: Annotated[date, Field(strict=True)]
    drawn: Annotated[date, Field(strict=True)] = date.min
    dataset: Dataset | None = None
    hosts: list[Text] = []
    venue: Text | None = None
    groups: dict[Text, Annotated[list[Text], Field(min_length=2, max_length=64)]] = {}
    group_stage: GroupStage = GroupStage()
    rounds: list[RoundRules] = []
