"""A home with sources whose last match days are held back, to be released one at a time."""

import shutil
from pathlib import Path

import pandas as pd

from pitchrank.home import Home
from pitchrank.sources.simulator import simulate
from pitchrank.steps.demo import settle, settle_with_two_sources

HELD_BACK_DAYS = 12
SIMULATED = {
    "small": {},
    "large": {"teams": 300, "years": 50, "matches_per_year": 10_000},
}


class Feed:
    def __init__(self, root: Path, world: str | Path, all_sources: bool = False) -> None:
        """`world` is a source folder, or the name of a simulated one."""
        self.home = Home.at(root)
        if isinstance(world, Path):
            self.source = root / "source"
            shutil.copytree(world, self.source, copy_function=shutil.copyfile)
            self.source.chmod(0o700)
            for path in (world.parent / "eloratings").iterdir() if all_sources else []:
                (self.source / "eloratings").mkdir(exist_ok=True)
                shutil.copyfile(path, self.source / "eloratings" / path.name)
        else:
            write = settle_with_two_sources if all_sources else settle
            self.source = write(self.home, simulate(**SIMULATED[world]))
        self._results = pd.read_csv(self.source / "results.csv", dtype=str, keep_default_na=False)
        self._listings = {
            path: path.read_bytes().splitlines(keepends=True)
            for pattern in ("*_results.tsv", "latest.tsv")
            for path in self.source.glob(f"eloratings/{pattern}")
        }
        self._days = sorted(self._results["date"].unique())[-HELD_BACK_DAYS - 1 :]
        self._write()

    def release_a_day(self) -> None:
        self._days.pop(0)
        self._write()

    def correct_an_old_score(self) -> None:
        """The first of 1950, or of all."""
        row = (self._results["date"] >= "1950").idxmax()
        self._results.loc[row, "home_score"] = str(int(self._results["home_score"][row]) + 1)
        self._write()

    def _write(self) -> None:
        known = self._results[self._results["date"] <= self._days[0]]
        known.to_csv(self.source / "results.csv", index=False)
        last = [int(part) for part in self._days[0].split("-")]
        for path, lines in self._listings.items():
            played = (line for line in lines if list(map(int, line.split(b"\t")[:3])) <= last)
            path.write_bytes(b"".join(played))
