import numpy as np

from pitchrank.sources.simulator import simulate


def test_a_seed_fixes_the_world():
    assert simulate(1).matches.equals(simulate(1).matches)
    assert not simulate(1).matches.equals(simulate(2).matches)


def test_stronger_teams_win_and_the_official_ranking_knows_roughly():
    world = simulate()
    recent = world.matches[-600:]
    gap = recent["home_team"].map(world.strengths) - recent["away_team"].map(world.strengths)
    assert np.corrcoef(gap, recent["home_score"] - recent["away_score"])[0, 1] > 0.5
    official = world.releases.groupby("team")["points"].last()
    assert 0.8 < official.corr(world.strengths) < 0.99
