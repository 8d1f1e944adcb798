"""Give each team in a download one name, from the download's content and the registry alone."""

from collections.abc import Iterator

import pandas as pd

from pitchrank.names import name_key
from pitchrank.registry import Registry
from pitchrank.sources.dates import read_dates
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import by_value, read_table
from pitchrank.validation.matches import SIDES


class Naming:
    """A registry team has the registry's name. Any other has the download's best spelling."""

    def __init__(
        self, rows: pd.DataFrame, registry: Registry, former_names: RawFile | None
    ) -> None:
        uses = pd.concat(
            rows[["match_date", side]].set_axis(["day", "name"], axis=1) for side in SIDES
        )
        spans = uses.groupby("name")["day"].agg(["min", "max", "size"])
        keys = [name_key(name) for name in spans.index]
        # Of several spellings of one name the best comes last, and so stays.
        ranked = sorted(zip(spans.index, spans["size"], strict=True), key=_merit)
        self._written: dict[str, str] = {name_key(name): name for name, _ in ranked}
        self._registry = registry
        self._known = dict(registry.spellings)
        if former_names:
            spans = spans.groupby(keys).agg({"min": "min", "max": "max"})
            self._known |= dict(self._former_spellings(former_names, spans))

    def name(self, spelling: str) -> str:
        team = self._known.get(name_key(spelling), spelling)
        if team in self._registry.teams:
            return team
        return self._written.setdefault(name_key(team), team)

    def apply(self, rows: pd.DataFrame) -> pd.DataFrame:
        columns = rows.columns.intersection([*SIDES, "winner"])
        return rows.assign(**{column: by_value(rows[column], self.name) for column in columns})

    def learn(self, teams: dict[str, str]) -> None:
        """Lead every spelling of each name in `teams` to the team given for it."""
        self._known = {key: teams.get(self.name(team), team) for key, team in self._known.items()}
        self._known |= {name_key(name): team for name, team in teams.items()}

    def _former_spellings(self, file: RawFile, spans: pd.DataFrame) -> Iterator[tuple[str, str]]:
        """What the feed's list of former names adds to the registry's spellings.

        A name can pass to another team, as Ireland did. So a former name counts only if the
        download uses it within the listed years alone, and is not a registry team's own name.
        """
        table = read_table(file, ["current", "former", "start_date", "end_date"])
        listed = table.cells.assign(
            start_date=read_dates(table, "start_date"), end_date=read_dates(table, "end_date")
        )
        listed = listed[(listed["current"] != "") & (listed["former"] != "")]
        spellings = self._registry.spellings
        fixed = self._registry.aliased | {name_key(team) for team in self._registry.teams}
        present = {spellings.get(key) for key in spans.index}
        for current, former, start, end in listed.sort_values(["current", "former"]).to_numpy():
            old, new = name_key(former), name_key(current)
            if new not in spellings and old in spellings:
                # A registry team under a name that the registry has yet to hear of.
                if spellings[old] not in present or self._within(spans, old, start, end):
                    yield new, spellings[old]
            elif old not in fixed and self._within(spans, old, start, end):
                yield old, spellings.get(new, current)

    @staticmethod
    def _within(spans: pd.DataFrame, key: str, start: pd.Timestamp, end: pd.Timestamp) -> bool:
        return key in spans.index and not (
            spans.at[key, "min"] < start or spans.at[key, "max"] > end
        )


def _merit(use: tuple[str, int]) -> tuple[bool, bool, int, str]:
    """Mixed case beats capitals or none, accents beat none, and then the commoner spelling wins."""
    name, count = use
    return not (name.isupper() or name.islower()), not name.isascii(), count, name
