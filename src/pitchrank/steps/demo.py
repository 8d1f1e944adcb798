"""A home of its own, with a simulated world to run on."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from pitchrank.clock import today
from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.sources.simulator import World, simulate

SOURCE = "simulated"


def demo_home(real: Home) -> tuple[Home, Path]:
    """The demo's home under a real one, and its source. The world is made once, ending that day."""
    home = real.demo
    if not ((home.folder / SOURCE).exists() and home.settings.exists()):
        if home.warehouse.exists() or home.settings.exists():
            raise PitchrankError(
                f"{home.folder} holds data that is not the demo's. Give the demo another --home."
            )
        settle_with_two_sources(home, simulate(end=today() - timedelta(days=1)))
    return home, home.folder / SOURCE


def settle_with_two_sources(home: Home, world: World) -> Path:
    """The feed is late and has a slip. A second source has the last two years as they were."""
    # Its official points follow no formula. Whole ones are not read as evidence of a result.
    releases = world.releases.round({"points": 0})
    source = settle(home, replace(world.as_a_late_feed(), releases=releases))
    world.write_second_source(source)
    return source


def settle(home: Home, world: World) -> Path:
    """Put a world's files in a home, and make its teams that home's registry."""
    world.write(home.folder / SOURCE)
    home.settings.write_text(f'teams_file = "{SOURCE}/teams.csv"\n', "utf-8")
    return home.folder / SOURCE
