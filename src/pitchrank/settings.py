"""A dataset's settings: its `settings.toml`, under any PITCHRANK_* environment variables."""

import tomllib
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from pitchrank.errors import PitchrankError, explain
from pitchrank.home import Home
from pitchrank.registry import TournamentClass
from pitchrank.sampling.nuts import SamplerSettings
from pitchrank.sources.feeds import FeedSettings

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

    @model_validator(mode="after")
    def _backups_stay_private(self) -> Self:
        if self.publish_to and self.back_up_to:
            public, private = (
                url.get_secret_value().rstrip("/") + "/"
                for url in (self.publish_to, self.back_up_to)
            )
            if private.startswith(public):
                raise ValueError("backups hold secrets, so back_up_to may not be within publish_to")
        return self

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


def load_settings(home: Home) -> Settings:
    try:
        text = home.settings.read_text("utf-8-sig") if home.settings.exists() else ""
        return Settings(**tomllib.loads(text))
    except ValueError as error:
        fault = explain(error) if isinstance(error, ValidationError) else error
        raise PitchrankError(
            f"Bad settings: {fault}. Correct {home.settings} (TOML, in UTF-8) "
            "or the PITCHRANK_ variable that sets it."
        ) from error
