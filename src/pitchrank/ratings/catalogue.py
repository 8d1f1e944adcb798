"""Every rating system, by name. The first is the default."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from pitchrank.errors import MistakeError, PitchrankError, explain
from pitchrank.ratings import elo, goals
from pitchrank.ratings.chances.goals import as_stored
from pitchrank.ratings.fifa import Fifa
from pitchrank.ratings.performance import Performance
from pitchrank.ratings.system import RatingSystem

MEN: dict[str, RatingSystem] = {
    "goals": goals.Goals(),
    "performance": Performance(),
    "elo": elo.WORLD_FOOTBALL,
    "elo_classic": elo.CLASSIC,
    "elo_wwr": elo.WWR,
}
# Women's teams play less and differ more. These forecast best from 2010-08 to 2018-07.
WOMEN: dict[str, RatingSystem] = MEN | {
    "goals": goals.WOMEN,
    "elo": elo.WORLD_FOOTBALL.model_copy(update={"newcomer_deficit": 200.0}),
    "elo_classic": elo.CLASSIC.model_copy(update={"k": 96.0}),
}
BASELINES: dict[str, RatingSystem] = {"fifa": Fifa()}
"""Scored beside the others, and never ranked."""


def from_settings(model: str, settings: Mapping[str, Any]) -> RatingSystem:
    """The system that was stored under its model's name."""
    models = {system.model: type(system) for system in (MEN | BASELINES).values()}
    return models[model].model_validate(as_stored(model, settings))


def systems(
    dataset: str, overrides: Mapping[str, Mapping[str, Any]] | None = None
) -> dict[str, RatingSystem]:
    """A dataset's systems with the user's settings. A new name needs a system to be `based_on`."""
    built_in = WOMEN if dataset == "women" else MEN
    own = dict(built_in)
    for name, settings in (overrides or {}).items():
        changes = dict(settings)
        base = str(changes.pop("based_on", name))
        if base not in built_in or name in BASELINES:
            raise PitchrankError(
                f"There is no system '{base}' to take settings. For one of your own, choose a new "
                f"name and set based_on to one of: {', '.join(built_in)}."
            )
        own[name] = adjusted(name, built_in[base], changes)
    return own


def chosen(
    known: Mapping[str, RatingSystem], names: Sequence[str] | None
) -> dict[str, RatingSystem]:
    """The named systems, or all of them."""
    for name in names or []:
        if name not in known:
            raise MistakeError(f"There is no system '{name}'. Choose from: {', '.join(known)}.")
    return {name: known[name] for name in names or known}


def adjusted(name: str, system: RatingSystem, changes: Mapping[str, Any]) -> RatingSystem:
    """The system with some settings changed. A table of values keeps the entries not named."""
    settings = system.model_dump()
    for key, value in changes.items():
        merges = isinstance(value, Mapping) and isinstance(settings.get(key), Mapping)
        settings[key] = {**settings[key], **value} if merges else value
    try:
        return system.model_validate(settings)
    except ValidationError as error:
        known = ", ".join(type(system).model_fields)
        raise PitchrankError(
            f"Bad setting for {name}: {explain(error)}. Its settings are: {known}."
        ) from error
