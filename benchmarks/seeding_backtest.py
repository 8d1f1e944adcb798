"""How often FIFA's rank fell in the 90% range that `seeding` gives from the release before.

Usage: python -m benchmarks.seeding_backtest HOME

HOME has had a run on data/men in PITCHRANK_TEST_DATA. It takes about two minutes if that run was
made by this code, whose checkpoints then hold, and three times as long if not.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

import pandas as pd

from pitchrank.database import Database
from pitchrank.fifa import hindsight
from pitchrank.fifa.projections import read_releases
from pitchrank.fifa.rules import rules_of
from pitchrank.fifa.season import Season
from pitchrank.fifa.simulation import simulate
from pitchrank.home import Home
from pitchrank.query.connection import connect
from pitchrank.tournaments.replayed import strengths_on

FIRST = date(2021, 1, 1)
RUNS = 10_000
AS_PLAYED, NO_TIES = "Every match that was played", "Without the knock-out matches"


def forecasts(db: Database, home: Home, day: date, release: date) -> Iterator[pd.DataFrame]:
    """From the end of a day. Of later days it takes only the release's date and who met where."""
    rules, eve = rules_of(home.dataset), release - timedelta(days=1)
    start = hindsight.start_on(db, home.dataset, day)
    scheduled, ties = hindsight.fixtures_on(db, rules, day, eve)
    counted = [each for each in scheduled if each.day <= rules.last_day(release)]
    rated = strengths_on(db, home, list(start.table), day)
    for fixtures, listed in ((AS_PLAYED, counted + ties), (NO_TIES, counted)):
        season = replace(Season.of(db, home, start, listed, day, eve), cups=[])
        rows = simulate(season, rated, RUNS, 0).rows()
        yield pd.DataFrame(rows).assign(fixtures=fixtures, release=release)


def backtest(home: Home) -> pd.DataFrame:
    """A row for each team in each release that the matches reach, beside FIFA's two ranks."""
    with connect(home) as db:
        releases, found = read_releases(db, FIRST), []
        last_match = db.value("select max(match_date) from matches")
        for before, release in pairwise(sorted(releases)):
            if release < FIRST or rules_of(home.dataset).last_day(release) > last_match:
                continue
            ranks = {
                name: {team: own.rank for team, own in releases[day].items()}
                for name, day in (("rank", release), ("rank_before", before))
            }
            for rows in forecasts(db, home, before, release):
                found.append(rows.join(pd.DataFrame(ranks), "team").dropna())
    return pd.concat(found)


def report(rows: pd.DataFrame) -> None:
    print(
        f"{rows['release'].nunique()} releases, {rows['release'].min()} to {rows['release'].max()}"
    )
    rows = rows.assign(
        covered=rows["rank"].between(rows["rank_low"], rows["rank_high"]),
        width=rows["rank_high"] - rows["rank_low"] + 1,
        miss=(rows["rank"] - rows["rank_median"]).abs(),
        move=(rows["rank"] - rows["rank_before"]).abs(),
    )
    print("| Fixtures | Teams | In the range | Its places | The median's miss | No change's |")
    print("|---|---|---|---|---|---|")
    for fixtures, own in rows.groupby("fixtures"):
        played = own["matches_to_play"] > 0
        for who, part in (("played", own[played]), ("did not play", own[~played])):
            mean = part[["covered", "width", "miss", "move"]].mean()
            print(
                f"| {fixtures} | {len(part):,} that {who} | {mean['covered']:.1%} | "
                f"{mean['width']:.1f} | {mean['miss']:.2f} | {mean['move']:.2f} |"
            )
    played = rows[(rows["fixtures"] == AS_PLAYED) & (rows["matches_to_play"] > 0)]
    means = played.groupby("release")[["covered", "miss", "move"]].mean()
    print(f"The median beats no change in {(means['miss'] < means['move']).sum()} releases.")
    print(f"The least covered are:\n{means['covered'].nsmallest(3).round(2).to_string()}")


if __name__ == "__main__":
    report(backtest(Home.at(sys.argv[1])))
