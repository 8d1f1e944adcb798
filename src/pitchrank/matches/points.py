"""Let FIFA's points settle the disputed results, and question the others."""

from collections.abc import Mapping
from datetime import date, timedelta

import pandas as pd

from pitchrank.fifa.implied import Evidence, evidence, exact_since
from pitchrank.fifa.releases import Table
from pitchrank.fifa.rules import FifaMatch
from pitchrank.matches.choosing import (
    BY_ORDER,
    BY_POINTS,
    Row,
    by_number,
    replaced,
    teams_of,
    with_score,
)
from pitchrank.registry import Registry
from pitchrank.validation.matches import RESULT_COLUMNS

LONGEST_TOURNAMENT = timedelta(days=90)
"""A round is told from the matches before it, which may be older than the release."""


def settle(
    matches: pd.DataFrame, claims: pd.DataFrame, releases: Mapping[date, Table], registry: Registry
) -> pd.DataFrame:
    """The played matches, with the other result that FIFA's points imply, if any, as `implied`."""
    if not (since := exact_since(registry.dataset, releases)):
        return matches.assign(implied="")
    recent = matches[matches["match_date"] >= pd.Timestamp(since - LONGEST_TOURNAMENT)]
    recent = registry.describe(recent.sort_values(RESULT_COLUMNS))
    recent["match_date"] = recent["match_date"].dt.date
    recent = recent.astype({"home_score": int, "away_score": int})
    counted = list(map(FifaMatch, *(recent[column].tolist() for column in FifaMatch._fields)))
    disputed = recent.index[recent["reason"] == BY_ORDER]
    rows = matches.loc[disputed].to_dict("index")
    rivals = claims[claims["number"].isin(disputed) & claims["first_goals"].notna()]
    scores = {
        n: [with_score(rows[n], claim) for claim in own if teams_of(claim) == teams_of(rows[n])]
        for n, own in by_number(rivals).items()
    }
    settled, implied = {}, pd.Series("", matches.index, dtype=object)
    numbers, awarded = recent.index.tolist(), recent["awarded"].tolist()
    places = {at for at, number in enumerate(numbers) if number in scores}
    for at, found in evidence(registry.dataset, releases, since, counted, places):
        number = numbers[at]
        if number in scores and (row := _borne_out(scores[number], found)):
            settled[number] = row
        # FIFA counts an awarded match as it was played, until it has ruled on it.
        elif not awarded[at] and (score := found.other_result()):
            winner = found.match.home_team if score[0] else found.match.away_team
            implied[number] = f"a win for {winner}" if any(score) else "a draw"
    return replaced(matches, settled).assign(implied=implied)


def _borne_out(rows: list[Row], found: Evidence) -> Row | None:
    """Of a match under each source's score, the one that fits FIFA's points, if some do not."""
    fits = [found.teams_fitting(int(row["home_score"]), int(row["away_score"])) for row in rows]
    return rows[fits.index(max(fits))] | {"reason": BY_POINTS} if len(set(fits)) > 1 else None
