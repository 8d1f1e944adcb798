"""Whole runs, timed in turn with another commit's so that both meet the same machine.

Usage: python -m benchmarks.runs [real|small|large] [--against COMMIT] [--no-sampling]
"""

import argparse
import os
import shutil
import statistics
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.feed import SIMULATED, Feed
from benchmarks.measuring import Cost, cost, pitchrank
from benchmarks.walk_forward import data_folder
from tests import environments

REPEATS = 2
REAL_UPDATE = "2024-01-14_score-corrections"


@dataclass(frozen=True)
class Version:
    """A version of pitchrank, with a home and a source of its own."""

    feed: Feed
    environment: dict[str, str]

    def run(self, *options: str) -> Cost:
        command = pitchrank(self.feed.home, "run", "--source", self.feed.source, *options)
        return cost(command, os.environ | self.environment)


def timed(
    versions: list[Version], change: Callable[[Feed], object], *options: str, repeats: int = REPEATS
) -> list[str]:
    """Each version's median time and peak memory for a run after the change, and their ratio."""
    costs: list[list[Cost]] = [[] for _ in versions]
    for _ in range(repeats):
        for version, own in zip(versions, costs, strict=True):
            change(version.feed)
            own.append(version.run(*options))
    seconds = [statistics.median(each.seconds for each in own) for own in costs]
    peaks = [max(each.megabytes for each in own) for own in costs]
    cells = [f"{s:.1f} s, {peak / 1000:.2f} GB" for s, peak in zip(seconds, peaks, strict=True)]
    return cells + [f"{seconds[0] / other:.2f}" for other in seconds[1:]]


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def rows(versions: list[Version], sampling: bool) -> Iterator[tuple[str, list[str]]]:
    usual = [] if sampling else ["--no-refit"]
    yield "First run", timed(versions, id, *usual, repeats=1)
    if sampling:
        yield "Weekly, with both refits", timed(versions, Feed.release_a_day, repeats=3)
    yield "Nothing new", timed(versions, id, *usual)
    yield "`--no-refit`, new matches", timed(versions, Feed.release_a_day, "--no-refit")
    yield "The same, an old score", timed(versions, Feed.correct_an_old_score, "--no-refit")
    yield "A publication", [f"{megabytes(each.feed.home.current):.0f} MB" for each in versions]


def real_update(versions: list[Version]) -> list[str]:
    """On new homes, from one of the feed's real versions to the next."""

    def bring(feed: Feed, name: str) -> None:
        for path in (data_folder() / "data" / "updates" / REAL_UPDATE / name).iterdir():
            shutil.copyfile(path, feed.source / path.name)

    for version in versions:
        shutil.rmtree(version.feed.home.folder)
        (version.feed.source / "goalscorers.csv").unlink()
        bring(version.feed, "before")
        version.run("--no-refit")
    return timed(versions, lambda feed: bring(feed, "after"), "--no-refit", repeats=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", nargs="?", default="real", choices=["real", *SIMULATED])
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--no-sampling", dest="sampling", action="store_false")
    options = parser.parse_args()
    source = data_folder() / "data" / "men" if options.world == "real" else options.world
    with tempfile.TemporaryDirectory() as root:
        versions, heads = [Version(Feed(Path(root, "ours"), source), {})], ["Run", options.world]
        if options.against:
            release = environments.release(options.against, Path(root, "release"))
            theirs = Feed(Path(root, "theirs"), source)
            versions.append(Version(theirs, {"PYTHONPATH": str(release / "src")}))
            heads += [options.against, "Ratio"]
        print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
        for what, cells in rows(versions, options.sampling):
            print(f"| {what} | {' | '.join(cells)} |", flush=True)
        if options.world == "real":
            print(f"| The same, a real update | {' | '.join(real_update(versions))} |")


if __name__ == "__main__":
    main()
