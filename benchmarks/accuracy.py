"""The accuracy page's table and calibration plot, from the forecasts of `pitchrank backtest`.

Usage: python -m benchmarks.accuracy FILE   (from its --out; `goals` must be among the systems)

NFELO and the bookmakers forecast from each match's eve, so compare them with a backtest's `--eve`.
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from benchmarks.walk_forward import data_folder
from pitchrank.forecasts import scores
from pitchrank.forecasts.backtest import MATCH
from pitchrank.ratings.system import OUTCOMES

PEERS = {
    "penaltyblog": "penaltyblog",
    "ley": "Ley et al.",
    "kickscore": "kickscore",
    "eloratings": "eloratings.net",
    "fifa": "FIFA, map fitted with hindsight",
    "bookmakers": "Bookmakers",
    "nfelo": "NFELO, from the eve",
}
PLOT = Path(__file__).parents[1] / "docs" / "images" / "calibration.svg"
FEWEST_IN_A_BIN = 30


def read_forecasts(file: Path) -> dict[str, pd.DataFrame]:
    """Our systems' forecasts and the peers', on the benchmark's matches that each covers."""
    benchmark, nfelo = (
        pd.read_csv(data_folder() / "forecasts" / name, parse_dates=["match_date"])
        for name in ("matches.csv", "nfelo_from_the_eve.csv")
    )
    benchmark = benchmark.merge(nfelo.drop_duplicates(MATCH), "left", MATCH)
    forecasts = {
        f"`{system}`": benchmark.merge(rows[MATCH + OUTCOMES].drop_duplicates(MATCH))
        for system, rows in pd.read_csv(file, parse_dates=["match_date"]).groupby("system")
    }
    for peer, name in PEERS.items():
        columns = {outcome.replace("p_", f"{peer}_"): outcome for outcome in OUTCOMES}
        forecasts[name] = benchmark.rename(columns=columns).dropna(subset=OUTCOMES)
    return {  # The scores only need to know who won.
        name: frame.assign(
            home_score=frame["outcome"] == "home", away_score=frame["outcome"] == "away"
        ).set_index(MATCH)
        for name, frame in forecasts.items()
    }


def print_table(forecasts: dict[str, pd.DataFrame]) -> None:
    scored = {name: frame.join(scores.match_scores(frame)) for name, frame in forecasts.items()}
    print(
        "| System | Matches | Log loss | RPS | Less `goals` | Competitive | Across confederations |"
    )
    print("|---" * 7 + "|")
    for name, frame in sorted(scored.items(), key=lambda item: item[1]["log_loss"].mean()):
        gaps = frame["log_loss"] - scored["`goals`"]["log_loss"].reindex(frame.index)
        cells = [name, f"{len(frame):,}", *frame[["log_loss", "rps"]].mean().map("{:.4f}".format)]
        for part in (
            gaps,
            gaps[frame["competitive"] == 1],
            gaps[frame["cross_confederation"] == 1],
        ):
            dates = part.index.to_frame()["match_date"]
            cells.append("{:+.4f} ± {:.4f}".format(*scores.paired_difference(part, dates)))
        print(f"| {' | '.join(cells)} |")


def plot_calibration(forecasts: pd.DataFrame) -> None:
    bins = scores.calibration(forecasts).query(f"matches >= {FEWEST_IN_A_BIN}")
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "", "font.family": "sans-serif"}
    figure, panels = plt.subplots(1, 3, figsize=(9, 3.3), sharey=True, layout="constrained")
    titles = {"home": "Home win", "draw": "Draw", "away": "Away win"}
    for panel, (outcome, title) in zip(panels, titles.items(), strict=True):
        rows = bins[bins["outcome"] == outcome]
        margin = scores.Z_95 * np.sqrt(rows["forecast"] * (1 - rows["forecast"]) / rows["matches"])
        panel.axline((0, 0), slope=1, color="0.75", linewidth=1)
        panel.errorbar(rows["forecast"], rows["observed"], margin, fmt="o", markersize=4)
        panel.set(title=title, xlabel="Forecast chance", xlim=(0, 1), ylim=(0, 1))
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("How often it happened")
    figure.savefig(PLOT, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    every = read_forecasts(Path(sys.argv[1]))
    print_table(every)
    plot_calibration(every["`goals`"])
