"""Join each shoot-out to its match. A shoot-out never changes a result."""

import pandas as pd

from pitchrank.sources.dates import read_dates
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import read_table
from pitchrank.validation.matches import HEADINGS, MEETING, SIDES, with_pair
from pitchrank.validation.naming import Naming
from pitchrank.validation.quarantine import Quarantine


def read_winners(
    file: RawFile, matches: pd.DataFrame, naming: Naming
) -> tuple[pd.Series, Quarantine]:
    """The shoot-out's winner for each match, "" where there was none, and the rows held back."""
    table = read_table(file, ["match_date", *SIDES, "winner"], HEADINGS)
    held = Quarantine(table)
    rows = with_pair(naming.apply(table.cells.assign(match_date=read_dates(table, "match_date"))))

    # When two teams met twice in a day, the shoot-out followed the drawn match.
    that_day = matches[matches["match_date"].isin(rows["match_date"])]
    decided = that_day["home_score"] != that_day["away_score"]
    meetings = that_day.loc[decided.sort_values(kind="stable").index].drop_duplicates(MEETING)
    rows = rows.join(meetings.reset_index(names="match").set_index(MEETING)["match"], on=MEETING)

    winner_played = (rows["winner"] == rows["home_team"]) | (rows["winner"] == rows["away_team"])
    facts = rows[["match_date", "match", "winner"]].assign(winner_played=winner_played)
    valid = held.keep_one(held.sift(facts, "shootouts"), ["match"], "shoot-out with two winners")
    winners = valid["winner"].set_axis(valid["match"].astype(int))
    return winners.reindex(matches.index, fill_value=""), held
