"""Make one row of each match's claims: whose score stands, and whose date and venue."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
import pandas as pd

from pitchrank.registry import Registry
from pitchrank.validation.matches import GOALS, PAIR

Row = dict[str, Any]

FEED, EDIT = "feed", "edit"
RESULT = [*PAIR, *GOALS]
PITCH_GOALS = ["first_pitch_goals", "second_pitch_goals"]

BY_EDIT = "an edit"
BY_MAJORITY = "more sources give it"
BY_POINTS = "FIFA's points bear it out"
BY_ORDER = "its source is the more reliable"
BY_DOUBT = "the other looks like a slip"
BY_AWARD = "it was awarded; the other was played"


def leads(claims: pd.DataFrame) -> pd.DataFrame:
    """For each match, the claim that gives its details.

    A result comes before a fixture, a day before a month, and then the feed before the others.
    """
    is_other, is_fixture = claims["source"] != FEED, claims["first_goals"].isna()
    keys = claims["distrust"], is_other, claims["month_only"], is_fixture, claims["number"]
    order = np.lexsort([key.to_numpy() for key in keys])
    _, firsts = np.unique(claims["number"].to_numpy()[order], return_index=True)
    return claims.iloc[order[firsts]].set_index("number")


def choose(claims: pd.DataFrame, registry: Registry) -> pd.DataFrame:
    """A row for each match or fixture, by its number.

    `reason` says why its score stands against another. It has a `doubt` if it must wait.
    """
    is_shared = claims["number"].duplicated(keep=False) & claims["first_goals"].notna()
    shared = claims.loc[is_shared, ["number", "source", *RESULT]]
    votes = shared.groupby(["number", *RESULT])["source"].transform("size")
    confirmed = votes.reindex(claims.index, fill_value=1) > 1
    claims = claims.assign(confirmed=confirmed, doubt=claims["doubt"].mask(confirmed, ""))
    chosen = leads(claims).assign(reason="", **dict.fromkeys(PITCH_GOALS, np.nan))
    winners = claims.loc[claims["shootout_winner"] != "", ["number", "distrust", "shootout_winner"]]
    winners = winners.sort_values("distrust", kind="stable")
    winners = winners.drop_duplicates("number").set_index("number")["shootout_winner"]
    chosen["shootout_winner"] = winners.reindex(chosen.index, fill_value="")
    chosen["details_source"] = chosen["source"]

    is_disputed = votes < shared.groupby("number")["source"].transform("size")
    disputed = claims.loc[shared.index[is_disputed]]
    rivals, rows = by_number(disputed), chosen.loc[disputed["number"].unique()].to_dict("index")
    return replaced(chosen, {n: _decide(row, rivals[n], registry) for n, row in rows.items()})


def by_number(claims: pd.DataFrame) -> dict[int, list[Row]]:
    """Each match's claims, the most trusted first."""
    found = defaultdict(list)
    for claim in claims.sort_values("distrust", kind="stable").to_dict("records"):
        found[claim["number"]].append(claim)
    return found


def replaced(matches: pd.DataFrame, rows: dict[int, Row]) -> pd.DataFrame:
    if not rows:
        return matches
    new = pd.DataFrame(rows.values(), list(rows), matches.columns).astype(matches.dtypes)
    return pd.concat([matches.drop(index=list(rows), errors="ignore"), new]).sort_index()


def with_score(match: Row, claim: Row) -> Row:
    """The match as won and lost in a claim about the same teams, whichever that has at home."""
    goals = {claim[team]: claim[scored] for team, scored in zip(PAIR, GOALS, strict=True)}
    scores = {"home_score": goals[match["home_team"]], "away_score": goals[match["away_team"]]}
    match = match | scores | {"source": claim["source"], "doubt": ""}
    if _result(match) == _result(claim) or np.isnan(claim["first_goals"]):
        return match
    unplayed = {"awarded": False, **dict.fromkeys(PITCH_GOALS, np.nan)}
    return match | unplayed | {column: claim[column] for column in GOALS}


def _decide(match: Row, claims: list[Row], registry: Registry) -> Row:
    """`claims` differ, and come in order of trust."""
    sound = [claim for claim in claims if not claim["doubt"]] or claims
    rivals = [claim for claim in sound if _result(claim) != _result(match)]
    played = next((claim for claim in rivals if teams_of(claim) == teams_of(match)), None)
    if played and match["source"] == FEED and _looks_awarded(match, registry):
        pitch = dict(zip(PITCH_GOALS, (played[goals] for goals in GOALS), strict=True))
        return match | pitch | {"awarded": True, "reason": BY_AWARD}
    votes = Counter(map(_result, sound))
    best = max(sound, key=lambda claim: votes[_result(claim)])
    reason = BY_MAJORITY if best["confirmed"] else BY_DOUBT if len(votes) == 1 else BY_ORDER
    if _result(best) != _result(match):
        match = (
            with_score(match, best)
            if teams_of(best) == teams_of(match)
            else _as_claimed(match, best)
        )
    return match | {"reason": reason, "confirmed": best["confirmed"], "doubt": best["doubt"]}


def _as_claimed(match: Row, claim: Row) -> Row:
    return match | claim | {"details_source": claim["source"]}


def _looks_awarded(match: Row, registry: Registry) -> bool:
    is_competitive = registry.tournaments.classify(match["tournament"]) != "friendly"
    return is_competitive and sorted(match[goals] for goals in GOALS) == [0, 3]


def _result(claim: Row) -> tuple[Any, ...]:
    return tuple(claim[column] for column in RESULT)


def teams_of(claim: Row) -> tuple[Any, ...]:
    return tuple(claim[column] for column in PAIR)
