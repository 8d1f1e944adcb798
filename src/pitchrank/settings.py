"""A dataset's settings: its `settings.toml`, under any PITCHRANK_* environment variables."""

import tomllib
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from itertools import permutations
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from pitchrank.errors import PitchrankError, explain
from pitchrank.home import Home
from pitchrank.registry import Registry, TournamentClass, load_registry
from pitchrank.remote import address_of, is_within
from pitchrank.sampling.nuts import SamplerSettings
from pitchrank.sources.catalogue import ClaimSources
from pitchrank.sources.feeds import FeedSettings

STORES = ("publish_to", "back_up_to")
SystemName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PITCHRANK_", env_nested_delimiter="__", extra="forbid", frozen=True
    )

    aliases: dict[str, str] = {}
    tournaments: dict[str, TournamentClass] = {}
    teams_file: Path | None = None
    systems: dict[SystemName, dict[str, Any]] = {}
    feeds: FeedSettings = FeedSettings()
    sources: ClaimSources = ClaimSources()
    sampler: SamplerSettings = SamplerSettings()
    elo_history_from: date = date(1993, 1, 1)
    catch_up_months: NonNegativeInt | None = None
    stopped_after_days: PositiveInt = 9
    backup_megabytes: PositiveInt = 1000
    dask_address: str | None = None
    webhook_url: SecretStr | None = None
    announce_rankings: bool = False
    publish_to: SecretStr | None = None
    back_up_to: SecretStr | None = None
    storage_options: dict[str, Any] = Field({}, repr=False)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_settings(home: Home, only: Collection[str] | None = None) -> Settings:
    """With `only`, a mistake in the file's other settings does not matter."""
    try:
        given = _read(home)
        settings = Settings(**{name: given[name] for name in only or given if name in given})
        if only is None:
            _check_stores(settings, home)
        return settings
    except ValueError as error:
        fault = explain(error) if isinstance(error, ValidationError) else error
        raise PitchrankError(
            f"Bad settings: {fault}. Correct {home.settings} (TOML, in UTF-8) "
            "or the PITCHRANK_ variable that sets it."
        ) from error


def own_registry(home: Home, settings: Settings) -> Registry:
    """The teams and tournaments as the settings have them, with nothing learnt from a feed."""
    return load_registry(
        home.dataset,
        teams_file=settings.teams_file and home.folder / settings.teams_file,
        aliases=settings.aliases,
        tournaments=settings.tournaments,
    )


def store_address(home: Home, setting: SecretStr) -> str | Path:
    """The dataset's folder on a store."""
    return address_of(setting.get_secret_value(), home.folder, home.dataset)


def _check_stores(settings: Settings, home: Home) -> None:
    """Nothing secret may lie in a public folder, be it this dataset's or the other's."""
    stores = [
        (home, name, url.get_secret_value()) for name in STORES if (url := getattr(settings, name))
    ]
    for _, name, url in stores:
        address = address_of(url, home.folder, home.dataset)
        if is_within(home.folder.resolve(), address):
            raise ValueError(f"the home holds secrets, so it may not be within {name}")
        if is_within(address, home.publications.resolve()):
            raise ValueError(f"{name} may not be within the home's own publications")
    with suppress(OSError, ValueError):
        theirs = _read(home.sibling)
        stores += [(home.sibling, name, str(theirs[name])) for name in STORES if theirs.get(name)]
    for (one, public, outer), (other, private, inner) in permutations(stores, 2):
        if (public, private) == STORES and home in (one, other):
            kept = address_of(inner, other.folder, other.dataset, "backups")
            if is_within(kept, address_of(outer, one.folder)):
                raise ValueError(
                    f"backups hold secrets, so the {other.dataset}'s back_up_to may not be within "
                    f"the {one.dataset}'s publish_to"
                )


def _read(home: Home) -> dict[str, Any]:
    return tomllib.loads(home.settings.read_text("utf-8-sig")) if home.settings.exists() else {}
