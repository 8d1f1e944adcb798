"""A men's home with hostile names, and a women's beside it with stale releases."""

from dataclasses import replace
from datetime import timedelta

import pandas as pd
import pytest

from pitchrank.home import Home
from pitchrank.sources.simulator import simulate
from pitchrank.steps.demo import settle
from tests import worlds

HOSTILE = [
    "<script>",
    "</script><img src=x onerror=alert(1)>",
    "'; drop table",
    "=1+1",
    '<a href="x"><b>A&amp;B</b> %{x}',
    "../__proto__",
]
CUP = f"""
name = "<b>Cup</b>"
tournament = "regional_cup"
starts = {worlds.END + timedelta(days=20)}
ends = {worlds.END + timedelta(days=30)}

[[rounds]]
name = "semi_final"
ties = [
    {{ id = 1, home = "{HOSTILE[0]}", away = "{HOSTILE[1]}" }},
    {{ id = 2, home = "{HOSTILE[2]}", away = "{HOSTILE[5]}" }},
]

[[rounds]]
name = "final"
ties = [{{ home = "winner 1", away = "winner 2" }}]
"""


@pytest.fixture(scope="session")
def hostile_home(tmp_path_factory):
    """The best teams, a tournament and a bad row have hostile names. It has both records too."""
    world = worlds.small_world()
    names = dict(zip(world.strengths.nlargest(len(HOSTILE)).index, HOSTILE, strict=True))
    names["Friendly"] = HOSTILE[1]
    parts = ("teams", "matches", "releases")
    world = replace(world, **{part: getattr(world, part).replace(names) for part in parts})
    home, source = worlds.new_home(tmp_path_factory.mktemp("hostile"), world)
    worlds.add_settings(home, '[systems.constructor]\nbased_on = "elo"')
    worlds.add_settings(home, f'[aliases]\n"St Türk\'s" = "{HOSTILE[0]}"')
    home.tournaments.mkdir()
    (home.tournaments / "cup.toml").write_text(CUP)
    results, earlier = worlds.read_results(source), worlds.END - timedelta(days=90)
    worlds.write_results(source, results[results["date"] < str(earlier)])
    worlds.run_on(earlier, home, source)
    bad_row = results.tail(1).assign(home_team=HOSTILE[1], home_score="-1")
    visitor = results.head(1).assign(home_team="Île Perdue")
    fixture = results.tail(1).assign(
        date=str(worlds.END + timedelta(days=9)), home_score="NA", away_score="NA"
    )
    worlds.write_results(source, pd.concat([visitor, results, bad_row, fixture]))
    worlds.run_on(worlds.END, home, source)
    return home


@pytest.fixture(scope="session")
def women_home(hostile_home):
    """In the same folder: many teams, and old releases from FIFA that lack the best of them."""
    world = simulate(teams=60, years=3, matches_per_year=200, end=worlds.END)
    releases = world.releases[world.releases["release_date"] < "2024-01-01"]
    releases = releases[releases["team"] != world.strengths.idxmax()]
    ranks = releases.groupby("release_date")["rank"].rank(method="min")
    releases = releases.assign(rank=ranks.astype(int))
    home = Home.at(hostile_home.root, "women")
    worlds.run_daily(home, settle(home, replace(world, releases=releases)))
    return home
