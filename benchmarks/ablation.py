"""What each part of `goals` is worth: the log loss without it, on the tuning window.

Usage: python -m benchmarks.ablation [FIRST_DAY LAST_DAY]
"""

import sys
from datetime import date

from benchmarks.walk_forward import TUNING, between, data_folder, walk_forward
from pitchrank.forecasts import scores
from pitchrank.ratings.goals import Goals
from tests.ratings.histories import real_history

WITHOUT = {
    "Squad values": Goals(squad_news=0, squad_trait=0, squad_pull=0),
    "Squad values' pull": Goals(squad_pull=0),
    "Squad values' news": Goals(squad_news=0),
    "Squad values as a trait": Goals(squad_trait=0),
    "Neighbours drifting together": Goals(regional_sd=0, own_sd=0.25),
    "Fading of excursions": Goals(memory_years=1000, own_sd=1.33, regional_sd=1.39),
    "Population and debut": Goals(population_sd=0, debut_sd=0),
    "Travel and altitude": Goals(travel_cost=0, climb_cost=0),
    "Home advantage by confederation": Goals(home_sd=0.001),
    "Reserves": Goals(reserve_sd=0.001),
    "Openness": Goals(openness_sd=0.001),
    "Less weight for friendlies and blow-outs": Goals(friendly_weight=1, blowout_margin=99),
    "The knee": Goals(rout_knee=1000, underdog_cut=0.4),
    "The underdog's cut and the draw boost": Goals(
        underdog_cut=0, local_friendly_underdog_cut=0, draw_boost=1, friendly_draw_boost=1
    ),
    "Fading of styles": Goals(style_memory_years=10_000),
    "Drift in scoring": Goals(scoring_drift=0.0001),
    "The cap on surprising scores": Goals(surprise_limit=1000),
}


def main(first: date = TUNING[0], last: date = TUNING[1]) -> None:
    history, members = real_history(data_folder(), "men")
    whole = between(walk_forward(Goals(), history, first, last), members)
    print(f"{len(whole)} matches, log loss {scores.match_scores(whole)['log_loss'].mean():.4f}\n")
    print("| Without | All matches | Across confederations |\n|---|---|---|")
    for part, system in WITHOUT.items():
        forecasts = {"whole": whole, part: walk_forward(system, history, first, last)}
        table = scores.summary(forecasts, baseline="whole").set_index(["system", "subset"])
        cells = (
            "{log_loss_difference:+.4f} ± {log_loss_margin:.4f}".format(**table.loc[(part, subset)])
            for subset in ("all", "cross_confederation")
        )
        print(f"| {part} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*map(date.fromisoformat, sys.argv[1:]))
