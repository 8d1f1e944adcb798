"""Find the awarded results, which the feed enters as 3-0, by their having no scorer."""

import pandas as pd

from pitchrank.sources.dates import read_dates
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import read_table, refusal
from pitchrank.validation import gates
from pitchrank.validation.matches import GOALS, HEADINGS, MEETING, PAIR, SIDES, with_pair
from pitchrank.validation.naming import Naming

# A competition is covered when this share of its other matches with goals, within a year either
# way, have scorers, and so do all of those within a few days.
COVERED_SHARE = 0.98
FEWEST_COVERED = 5
SEASON_DAYS = 365
ROUND_DAYS = 3


def read_scored(file: RawFile, naming: Naming) -> pd.DataFrame:
    """One row for each meeting that has a scorer. Raises RefusedError if the file is broken."""
    table = read_table(file, ["match_date", *SIDES], HEADINGS)
    rows = table.cells.assign(match_date=read_dates(table, "match_date"))
    is_valid = rows["match_date"].notna() & (rows[SIDES] != "").all(axis=1)
    invalid = [*table.misshapen, *rows.index[~is_valid]]
    if gates.are_too_many(len(invalid), len(rows)):
        cause = f"{len(invalid):,} rows have no date and teams, the first in line {min(invalid)}"
        raise refusal(file, cause, "Fetch or save it again")
    return with_pair(naming.apply(rows[is_valid].drop_duplicates()))[MEETING]


def as_before(matches: pd.DataFrame, previous: pd.DataFrame) -> pd.Series:
    """Whether each match, with this score, was already marked."""
    return _is_among(matches, with_pair(previous[previous["awarded"]]), MEETING + GOALS)


def mark(matches: pd.DataFrame, scored: pd.DataFrame, before: pd.Series) -> pd.Series:
    """Whether each match was awarded. A mark from `before` goes only when a scorer turns up."""
    has_scorer = _is_among(matches, scored, MEETING)
    goals = matches["home_score"] + matches["away_score"]
    is_three_nil = (goals == 3) & (matches[GOALS] == 0).any(axis=1)
    # The file says nothing of later matches, and may have only a part of its last day.
    reach = matches.loc[has_scorer, "match_date"].max()
    others = matches.assign(has_scorer=has_scorer)
    others = others[~is_three_nil & (goals > 0) & (matches["match_date"] <= reach)]
    covered = others.loc[others["has_scorer"], "tournament"].unique()
    by_tournament = others[others["tournament"].isin(covered)].groupby("tournament")
    suspects = matches[is_three_nil & ~has_scorer & (matches["match_date"] < reach)]
    found = [
        line
        for tournament, rows in suspects[suspects["tournament"].isin(covered)].groupby("tournament")
        for line in _where_covered(rows["match_date"], by_tournament.get_group(tournament))
    ]
    strays = scored[~_is_among(scored, matches, MEETING)]
    is_found = matches.index.isin(found) & ~matches.index.isin(_near(matches.loc[found], strays))
    return (before & ~has_scorer) | is_found


def _where_covered(days: pd.Series, others: pd.DataFrame) -> pd.Index:
    """Those of a competition's `days` around which its `others`, in order of date, have scorers."""

    def count(rows: pd.DataFrame, within: int) -> pd.Series:
        dates, span = rows["match_date"], pd.Timedelta(days=within)
        inside = dates.searchsorted(days + span, "right") - dates.searchsorted(days - span)
        return pd.Series(inside, index=days.index)

    lacking, total = others[~others["has_scorer"]], count(others, SEASON_DAYS)
    having = total - count(lacking, SEASON_DAYS)
    is_covered = (having >= FEWEST_COVERED) & (having >= COVERED_SHARE * total)
    return days.index[is_covered & (count(lacking, ROUND_DAYS) == 0)]


def _near(matches: pd.DataFrame, strays: pd.DataFrame) -> pd.Series:
    """The matches whose scorers may be among the `strays`, under another date or spelling."""
    rows = matches[MEETING].reset_index(names="line")
    met = rows.merge(strays, on=PAIR)
    redated = met[(met["match_date_x"] - met["match_date_y"]).dt.days.abs() <= SEASON_DAYS]
    sides = rows.melt(["line", "match_date"], PAIR), strays.melt(["match_date"], PAIR)
    misspelt = pd.merge(*sides, on=["match_date", "value"])
    return pd.concat([redated["line"], misspelt["line"]])


def _is_among(rows: pd.DataFrame, others: pd.DataFrame, key: list[str]) -> pd.Series:
    found = rows[key].merge(others[key].drop_duplicates(), how="left", indicator=True)
    return (found["_merge"] == "both").set_axis(rows.index)
