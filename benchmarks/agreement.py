"""How closely the quick fit of `goals` agrees with NUTS, on the eve of six months.

Usage: python -m benchmarks.agreement
"""

from datetime import date

from benchmarks.walk_forward import data_folder
from pitchrank.forecasts.backtest import forecast_month
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.system import OUTCOMES
from pitchrank.sampling.nuts import SamplerSettings
from tests.ratings.histories import real_history

MONTHS = ["2012-10", "2016-06", "2019-03", "2021-09", "2024-01", "2026-06"]


def main() -> None:
    history, members = real_history(data_folder(), "men")
    system = Goals()
    print("| Month | Matches | Mean gap | Largest gap | Rank correlation | R-hat | Bulk ESS |")
    print("|---" * 7 + "|")
    for month in MONTHS:
        start = date.fromisoformat(f"{month}-01")
        known = history.before(start)
        fit, quick = system.sample(known, members, SamplerSettings()), system.estimate(known)
        assert fit.estimate, fit.failure
        exact, rough = (forecast_month(system, history, start, by) for by in (fit.estimate, quick))
        gaps = (exact[OUTCOMES] - rough[OUTCOMES]).abs().to_numpy()
        ratings = quick.teams.loc[quick.teams.index.isin(members), "rating"]
        correlation = ratings.corr(fit.estimate.teams["rating"], method="spearman")
        print(
            f"| {month} | {len(gaps)} | {gaps.mean():.4f} | {gaps.max():.4f} | {correlation:.5f} "
            f"| {fit.max_rhat:.3f} | {fit.min_ess:,.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
