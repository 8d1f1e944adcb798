"""Read the user's edits.csv. Its rows are checked as the feed's are."""

from dataclasses import dataclass
from datetime import datetime

import pandas as pd

from pitchrank.matches.pairing import pair
from pitchrank.sources.raw import RawFile
from pitchrank.validation.matches import MEETING, with_pair
from pitchrank.validation.naming import Naming
from pitchrank.validation.quarantine import Quarantine
from pitchrank.validation.results import read_results, valid_rows


@dataclass(frozen=True)
class Edits:
    """`rows` has every row by its line, and `valid` those not `held` back, with their pair.

    A score or a `neutral` that was left blank is NaN.
    """

    rows: pd.DataFrame
    valid: pd.DataFrame
    held: Quarantine


def read_edits(file: RawFile, naming: Naming, now: datetime) -> Edits:
    table, rows = read_results(file, now, also=["action"], optional=["shootout_winner"])
    held = Quarantine(table)
    rows = rows.assign(action=rows["action"].str.lower(), winner=rows.get("shootout_winner", ""))
    rows = with_pair(naming.apply(rows))
    rows["shootout_winner"] = winner = rows.pop("winner")
    # A result that is added must say where it was played. Other rows may leave that to the feed.
    is_needed = (rows["action"] == "add") & rows["played"]
    is_blank = table.cells["neutral"] == ""
    facts = rows.assign(
        neutral=rows["neutral"].mask(is_blank, 1),
        winner_played=(winner == "")
        | (winner == rows["home_team"])
        | (winner == rows["away_team"]),
        neutral_read=rows["neutral"].notna() | (is_blank & ~is_needed),
    )
    played, fixtures = valid_rows(held.sift(facts, "edits"), held)
    valid = _without_played_fixtures(rows.loc[played.index.union(fixtures.index)])
    # Two matches of one day can be ignored apart, by their scores.
    score = valid[["first_goals", "second_goals"]].where(valid["action"] == "ignore", -1, axis=0)
    keyed = valid.join(score.add_prefix("ignored_"))
    key = [*MEETING, "action", *score.add_prefix("ignored_")]
    kept = held.keep_one(keyed, key, "match edited twice, in different ways")
    return Edits(rows, valid.loc[kept.index], held)


def _without_played_fixtures(rows: pd.DataFrame) -> pd.DataFrame:
    """An added result replaces an added fixture, as it does a source's."""
    added = rows[rows["action"] == "add"].assign(month_only=False)
    results = added[added["played"]]
    over = pair(added[~added["played"]], results, results.index.to_series(), is_thorough=False)
    return rows.drop(index=list(over))
