"""How closely FIFA's releases are projected, and the causes of the misses.

Usage: python -m benchmarks.fifa [men | women]
"""

import sys
import tempfile

import pandas as pd

from benchmarks.walk_forward import data_folder
from pitchrank.home import Home
from pitchrank.reader import Rankings
from tests import worlds

# The releases that follow one with decimals.
FIRST, LAST = "2021-05-01", "2026-07-31"
TOLERANCE = 0.1
KNOCK_ON = 0.5


def causes(rankings: Rankings) -> pd.Series:
    """The likeliest cause for each team that played and was missed, told from the errors alone."""
    teams = rankings.sql(
        "from fifa_projections where release_date between $first and $last", first=FIRST, last=LAST
    )
    errors = teams.set_index(["release_date", "team"]).eval("official_points - points")
    sides = rankings.sql("from fifa_match_points").join(errors.rename("error"), errors.index.names)
    sides = sides.join(errors.rename("opponents_error"), ["release_date", "opponent"])
    sides = sides[sides["error"].abs() > TOLERANCE]
    is_friendly = sides["stage"].str.endswith("friendly")
    friendlies = sides["points"].where(is_friendly, 0)
    by_team = [sides["release_date"], sides["team"]]
    tests = {
        "A result was overturned, and FIFA also reworked the later matches": (
            sides["stage"] == "overturned"
        ),
        "Under half a point, passed on from another team's miss": sides["error"].abs() < KNOCK_ON,
        "FIFA left out one of the team's friendlies, or all of them": is_friendly
        & (
            ((sides["error"] + friendlies).abs() < KNOCK_ON)
            | ((sides["error"] + friendlies.groupby(by_team).transform("sum")).abs() < KNOCK_ON)
        ),
        "FIFA has another score or weight for a match, or one more between the two": (
            (sides["error"] + sides["opponents_error"]).abs() < KNOCK_ON
        ),
        "The rest: a match that the feed lacks, or several causes at once": sides["error"].notna(),
    }
    found = pd.DataFrame(tests).groupby(by_team).any()
    played = teams[teams["matches_played"] > 0].set_index(errors.index.names).index
    return found[found.index.isin(played)].idxmax(axis="columns")


def report(rankings: Rankings) -> None:
    checks = rankings.sql("from fifa_release_checks").set_index("release_date")[FIRST:LAST]
    total = checks.filter(like="_count").sum()
    print(f"{len(checks)} releases, from {checks.index[0]:%F} to {checks.index[-1]:%F}")
    for what, part, whole in (
        (f"Teams that played, within {TOLERANCE} points", "reproduced_count", "played_count"),
        ("Exact ranks", "exact_rank_count", "team_count"),
    ):
        print(f"{what}: {total[part] / total[whole]:.1%} of {total[whole]:,}")
    print("\n| Cause | Teams |\n|---|---|")
    for cause, count in causes(rankings).value_counts().items():
        print(f"| {cause} | {count} |")


def main(dataset: str = "men") -> None:
    with tempfile.TemporaryDirectory() as root:
        worlds.run_daily(Home.at(root, dataset), data_folder() / "data" / dataset, as_of=None)
        report(Rankings(root, dataset))


if __name__ == "__main__":
    main(*sys.argv[1:])
