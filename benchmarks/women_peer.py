"""The women's `goals` beside penaltyblog, which is run as it is for the men. It takes minutes.

Usage: python -m benchmarks.women_peer
"""

import pandas as pd

from benchmarks.backtest_speed import dixon_coles
from benchmarks.walk_forward import REPORTING, between, data_folder, walk_forward
from pitchrank.forecasts import scores
from pitchrank.ratings.goals import WOMEN
from pitchrank.ratings.sequential import Schedule
from pitchrank.ratings.system import OUTCOMES
from tests.ratings.histories import real_history

LEAST_CHANCE = 0.001
"""penaltyblog gives some outcomes of lopsided matches no chance at all."""


def peer_forecasts(matches: pd.DataFrame) -> pd.DataFrame:
    forecasts = []
    for month in Schedule.of(matches).months:
        if REPORTING[0] <= month <= REPORTING[1]:
            try:
                forecasts.append(dixon_coles(matches, month))
            except ValueError as error:
                print(f"{month:%Y-%m} is left out, since penaltyblog failed: {error}")
    return pd.concat(forecasts)


def main() -> None:
    history, members = real_history(data_folder(), "women")
    theirs = peer_forecasts(between(history.matches, members))
    floored = theirs[OUTCOMES].clip(LEAST_CHANCE)
    theirs[OUTCOMES] = floored.div(floored.sum(axis=1), axis="index")
    forecasts = {"goals": walk_forward(WOMEN, history, *REPORTING), "penaltyblog": theirs}
    print(scores.summary(forecasts, baseline="goals").round(4).to_string(index=False))


if __name__ == "__main__":
    main()
