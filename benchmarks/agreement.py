"""How closely the filter of `goals` agrees with NUTS, on the eve of some months.

Usage: python -m benchmarks.agreement [men | women] [MONTH ...]

A gap is between the two ratings of one of FIFA's members, in posterior standard deviations.
"""

import sys
from datetime import date

from benchmarks.walk_forward import data_folder
from pitchrank.ratings import catalogue
from pitchrank.sampling.nuts import SamplerSettings
from tests.ratings.histories import real_history

MONTHS = ["2012-10", "2016-06", "2019-03", "2021-09", "2024-01", "2026-06"]


def main(dataset: str = "men", *months: str) -> None:
    history, members = real_history(data_folder(), dataset)
    system = catalogue.systems(dataset)["goals"]
    print("| Month | Mean gap | Largest gap | Ratio of sds | Rank correlation | R-hat | Bulk ESS |")
    print("|---" * 7 + "|")
    for month in months or MONTHS:
        known = history.before(date.fromisoformat(f"{month}-01"))
        fit = system.sample(known, members, SamplerSettings())
        if fit.draws is None:
            sys.exit(f"The sampler failed before {month}: {fit.failure}")
        draws = fit.draws.filter(list(members))
        filtered = system.estimate(known).teams.loc[draws.columns]
        gaps = (filtered["rating"] - draws.mean()).abs() / draws.std()
        ratio = (filtered["rating_sd"] / draws.std()).mean()
        correlation = filtered["rating"].corr(draws.mean(), method="spearman")
        print(
            f"| {month} | {gaps.mean():.2f} | {gaps.max():.2f} | {ratio:.2f} | {correlation:.4f} "
            f"| {fit.max_rhat:.3f} | {fit.min_ess:,.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
