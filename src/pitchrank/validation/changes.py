"""What a download adds, corrects and removes, with each corrected row paired to its old self."""

from dataclasses import dataclass

import pandas as pd

from pitchrank.validation.matches import GOALS, MATCH_COLUMNS, MEETING, PAIR, SIDES, with_pair

# What may have stayed the same in a corrected row, from the surest sign to the least sure.
SAME_MATCH = [
    [*MEETING, *GOALS],  # another venue, tournament or shoot-out, or the sides swapped
    MEETING,  # another score
    [*PAIR, *GOALS, "tournament"],  # another date
    ["match_date", "home_team", "home_score", "away_score"],  # another opponent
    ["match_date", "away_team", "home_score", "away_score"],
]
FURTHEST_MOVE = pd.Timedelta(days=366)
NULLABLE = {
    "home_score": "Int64",
    "away_score": "Int64",
    "neutral": "boolean",
    "awarded": "boolean",
}


@dataclass(frozen=True)
class Difference:
    """Rows of matches with their pair. `old` and `new` are the corrected ones, row for row."""

    added: pd.DataFrame
    removed: pd.DataFrame
    old: pd.DataFrame
    new: pd.DataFrame

    def listing(self) -> pd.DataFrame:
        """One row a change, with every column's old and new value."""
        kinds = {
            "added": (self.added[:0], self.added),
            "corrected": (self.old, self.new),
            "removed": (self.removed, self.removed[:0]),
        }
        named_by = ["match_date", *SIDES]
        parts = [
            pd.concat(
                [(new if len(new) else old)[named_by], _values(old, "old_"), _values(new, "new_")],
                axis=1,
            ).assign(kind=kind)
            for kind, (old, new) in kinds.items()
        ]
        changes = pd.concat(parts).sort_values([*named_by, "kind"], ignore_index=True)
        return changes[["kind", *changes.columns.drop("kind")]]


def compare(previous: pd.DataFrame, matches: pd.DataFrame) -> Difference:
    both = pd.concat([previous[MATCH_COLUMNS], matches[MATCH_COLUMNS]], keys=["old", "new"])
    differing = with_pair(both[~both.duplicated(keep=False)].sort_values(MATCH_COLUMNS))
    is_old = differing.index.get_level_values(0) == "old"
    differing = differing.reset_index(drop=True)
    removed, added = differing[is_old], differing[~is_old]
    old_rows: list[int] = []
    new_rows: list[int] = []
    for key in SAME_MATCH:
        if removed.empty or added.empty:
            break
        pairs = _numbered(removed, key).merge(_numbered(added, key), on=[*key, "nth"])
        pairs = pairs[(pairs["day_x"] - pairs["day_y"]).abs() <= FURTHEST_MOVE]
        old_rows += pairs["row_x"].tolist()
        new_rows += pairs["row_y"].tolist()
        removed, added = removed.drop(pairs["row_x"]), added.drop(pairs["row_y"])
    frames = (added, removed, differing.loc[old_rows], differing.loc[new_rows])
    return Difference(*(frame.reset_index(drop=True) for frame in frames))


def _numbered(rows: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """Rows that share a key are paired in their order, so that none is paired twice."""
    return rows[key].assign(
        nth=rows.groupby(key).cumcount(), row=rows.index, day=rows["match_date"]
    )


def _values(rows: pd.DataFrame, prefix: str) -> pd.DataFrame:
    values = rows[MATCH_COLUMNS].astype(NULLABLE).replace({"shootout_winner": {"": None}})
    return values.astype({"shootout_winner": "str"}).add_prefix(prefix)
