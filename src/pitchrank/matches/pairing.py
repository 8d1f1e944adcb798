"""Tell which claims are of one match. A claim has the columns of a match, with its pair."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from pitchrank.validation.matches import GOALS, PAIR

NEXT_DAY, FEW_DAYS, MONTH = 1, 3, 31
UNRELATED = 99
COMPARED = ["match_date", *PAIR, *GOALS, "month_only"]
SUFFIXES = ("", "_other")
CANDIDATE = ["label", "label_other", "doubt", "apart"]
"""Two claims that may be of one match. `doubt` ranks the sign of it, and `apart` is in days."""


def match_numbers(claims: pd.DataFrame, sources: Iterable[str]) -> pd.Series:
    """For each claim, the index label of its match's first claim, taking the sources in turn."""
    claims, numbers = claims[["source", *COMPARED]], claims.index.to_series()
    is_placed = pd.Series(False, claims.index)
    for source in sources:
        is_own = claims["source"] == source
        partners = pair(claims[is_own], claims[is_placed], numbers)
        numbers.update(pd.Series(partners, dtype=numbers.dtype))
        is_placed |= is_own
    return numbers


def pair(
    own: pd.DataFrame, others: pd.DataFrame, numbers: pd.Series, *, is_thorough: bool = True
) -> dict[Hashable, int]:
    """The match that each of one source's claims is of, if it is among the `others`.

    `numbers` gives the match of each of those. Claims and matches are paired one to one, the
    likeliest first. A source that `is_thorough` would have listed both of two like matches.
    """
    if own.empty or others.empty:
        return {}
    ours = _dated(own)
    theirs = _dated(
        others[others["match_date"] >= own["match_date"].min() - pd.Timedelta(days=366)]
    )
    since = ours["day"].min() if is_thorough else np.inf
    found = pd.concat(
        [_same_teams(ours, theirs, since), _swapped(ours, theirs), _other_opponent(ours, theirs)]
    )
    found = found.sort_values(["doubt", "apart", "label", "label_other"])
    partners: dict[Hashable, int] = {}
    taken = set()
    for label, number in zip(found["label"], numbers[found["label_other"]], strict=True):
        if label not in partners and number not in taken:
            partners[label] = number
            taken.add(number)
    return partners


def _dated(claims: pd.DataFrame) -> pd.DataFrame:
    days = claims["match_date"].to_numpy("M8[D]")
    return claims[COMPARED].assign(
        label=claims.index, day=days.astype(int), month=days.astype("M8[M]").astype(int)
    )


def _same_teams(ours: pd.DataFrame, theirs: pd.DataFrame, since: float) -> pd.DataFrame:
    near = pd.concat(ours.assign(among=ours["month"] + step) for step in (-1, 0, 1))
    met = near.merge(theirs.assign(among=theirs["month"]), on=[*PAIR, "among"], suffixes=SUFFIXES)
    lead = met["day_other"] - met["day"]
    apart = lead.abs()
    played, other_played = met["first_goals"].notna(), met["first_goals_other"].notna()
    same_score = (met["first_goals"] == met["first_goals_other"]) & (
        met["second_goals"] == met["second_goals_other"]
    )
    has_day = ~met["month_only"] & ~met["month_only_other"]
    # A fixture may be put off for a few days, but is hardly ever played early.
    is_early = ~played & other_played & (lead < -NEXT_DAY) | played & ~other_played & (
        lead > NEXT_DAY
    )
    signs = [
        same_score & (apart <= FEW_DAYS),
        played & other_played & (apart <= NEXT_DAY),
        ~(played & other_played) & has_day & (apart <= FEW_DAYS) & ~is_early,
        ~has_day & (met["month"] == met["month_other"]),
        same_score & (apart <= MONTH) & (met["day_other"] >= since),
    ]
    met = met.assign(apart=apart, doubt=np.select(signs, range(len(signs)), UNRELATED))
    return met.loc[met["doubt"] != UNRELATED, CANDIDATE]


def _swapped(ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    """The same result, with the day and the month in each other's place."""
    dates = ours["match_date"].dt
    parts = pd.DataFrame({"year": dates.year, "month": dates.day, "day": dates.month})
    swapped = ours.assign(match_date=pd.to_datetime(parts, errors="coerce")).dropna()
    met = swapped.merge(theirs, on=["match_date", *PAIR, *GOALS], suffixes=SUFFIXES)
    return met.assign(apart=0, doubt=UNRELATED - 2)[CANDIDATE]


def _other_opponent(ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    """One team has the same score on the same day, against another."""

    def by_team(claims: pd.DataFrame) -> pd.DataFrame:
        sides = (["first_team", *GOALS], ["second_team", *GOALS[::-1]])
        names = ["label", "day", "team", "scored", "conceded"]
        played = claims.dropna()
        return pd.concat(played[["label", "day", *side]].set_axis(names, axis=1) for side in sides)

    on = ["day", "team", "scored", "conceded"]
    met = by_team(ours).merge(by_team(theirs), on=on, suffixes=SUFFIXES)
    return met.assign(apart=0, doubt=UNRELATED - 1)[CANDIDATE]
