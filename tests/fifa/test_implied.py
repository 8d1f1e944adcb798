from datetime import date

import pytest

from pitchrank.fifa.implied import evidence
from pitchrank.fifa.points import FifaStanding
from pitchrank.fifa.rules import FifaMatch

BEFORE, PLAYED, AFTER = date(2024, 2, 15), date(2024, 3, 22), date(2024, 4, 4)


@pytest.mark.parametrize(("others_gain", "implied"), [(5, [(0, 1)]), (17.3, [])])
def test_only_a_release_that_follows_the_formula_implies_a_result(others_gain, implied):
    """Six home wins between equals are worth 5 points each. FIFA has the first the other way."""
    matches = [
        FifaMatch(PLAYED, f"H{n}", f"A{n}", "Friendly", "friendly", False, None, 1, 0)
        for n in range(6)
    ]
    after = {}
    for match, gain in zip(matches, [-5, *[others_gain] * 5], strict=True):
        after[match.home_team] = FifaStanding(1500.5 + gain, 1)
        after[match.away_team] = FifaStanding(1500.5 - gain, 1)
    releases = {BEFORE: dict.fromkeys(after, FifaStanding(1500.5, 1)), AFTER: after}
    found = [each.other_result() for _, each in evidence("men", releases, BEFORE, matches, ())]
    assert list(filter(None, found)) == implied
