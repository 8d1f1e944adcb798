import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pitchrank.ratings.chances.goals import RATES
from pitchrank.ratings.chances.scorelines import scorelines
from pitchrank.ratings.system import OUTCOMES

GOALS = np.arange(200)


def chances(rate, overdispersion):
    if not overdispersion:
        return stats.poisson.pmf(GOALS, rate)
    return stats.nbinom.pmf(GOALS, 1 / overdispersion, 1 / (1 + overdispersion * rate))


@given(
    st.floats(*RATES), st.floats(*RATES), st.floats(0.5, 2), st.sampled_from([0, 0.01, 0.1, 0.15])
)
def test_scorelines_match_a_full_table_of_scores(home, away, draw_boost, overdispersion):
    table = np.outer(chances(home, overdispersion), chances(away, overdispersion))
    table[GOALS, GOALS] *= draw_boost
    table /= table.sum()
    found = pd.DataFrame(
        scorelines(*np.array([[home], [away], [draw_boost]]), overdispersion)
    ).iloc[0]

    outcomes = [np.tril(table, -1).sum(), np.trace(table), np.triu(table, 1).sum()]
    assert list(found[OUTCOMES]) == pytest.approx(outcomes, abs=3e-6 + 2e-3 * overdispersion)
    assert min(found[OUTCOMES]) > 0
    assert found["expected_home_goals"] == pytest.approx(GOALS @ table.sum(axis=1))
    assert found["expected_away_goals"] == pytest.approx(GOALS @ table.sum(axis=0))
    assert len({found[f"score_{place}"] for place in (1, 2, 3)}) == 3
    for place, chance in zip((1, 2, 3), np.sort(table, axis=None)[::-1], strict=False):
        assert found[f"p_score_{place}"] == pytest.approx(chance)
        assert table[*map(int, found[f"score_{place}"].split("-"))] == pytest.approx(chance)
