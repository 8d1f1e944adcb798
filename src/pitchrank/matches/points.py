"""Let FIFA's points settle the disputed results, and question the others."""

from collections.abc import Mapping
from datetime import date

import pandas as pd

from pitchrank.fifa.implied import Evidence, evidence
from pitchrank.fifa.releases import IDLE, Table
from pitchrank.fifa.rules import FifaMatch, rules_of
from pitchrank.matches.choosing import BY_ORDER, BY_POINTS, Row, replaced, with_score
from pitchrank.registry import Registry
from pitchrank.validation.matches import PAIR, RESULT_COLUMNS


def settle(
    matches: pd.DataFrame, claims: pd.DataFrame, releases: Mapping[date, Table], registry: Registry
) -> pd.DataFrame:
    """The played matches, with the other result that FIFA's points imply, if any, as `implied`."""
    recent = matches[matches["match_date"] >= pd.Timestamp(rules_of(registry.dataset).since - IDLE)]
    recent = registry.describe(recent.sort_values(RESULT_COLUMNS))
    recent["match_date"] = recent["match_date"].dt.date
    recent = recent.astype({"home_score": int, "away_score": int})
    counted = zip(*(recent[column].tolist() for column in FifaMatch._fields), strict=True)
    settled, implied = {}, pd.Series("", matches.index, dtype=object)
    numbers, reasons, awarded = (
        rows.tolist() for rows in (recent.index, recent["reason"], recent["awarded"])
    )
    for at, found in evidence(registry.dataset, releases, list(map(FifaMatch._make, counted))):
        number = numbers[at]
        if reasons[at] == BY_ORDER and (row := _borne_out(matches, claims, number, found)):
            settled[number] = row
        # FIFA counts an awarded match as it was played, until it has ruled on it.
        elif not awarded[at] and (score := found.other_result()):
            winner = found.match.home_team if score[0] else found.match.away_team
            implied[number] = f"a win for {winner}" if any(score) else "a draw"
    return replaced(matches, settled).assign(implied=implied)


def _borne_out(
    matches: pd.DataFrame, claims: pd.DataFrame, number: int, found: Evidence
) -> Row | None:
    """The match with the score that fits FIFA's points, if some of its claims' scores do not."""
    match, own = matches.loc[number].to_dict(), claims[claims["number"] == number]
    own = own[(own[PAIR] == matches.loc[number, PAIR]).all(axis=1) & own["first_goals"].notna()]
    rows = [with_score(match, claim) for claim in own.sort_values("distrust").to_dict("records")]
    fits = [found.teams_fitting(int(row["home_score"]), int(row["away_score"])) for row in rows]
    return rows[fits.index(max(fits))] | {"reason": BY_POINTS} if len(set(fits)) > 1 else None
