"""The `fifa` command and its tables, in a world whose releases follow FIFA's formula."""

from dataclasses import replace
from datetime import date, timedelta

import pandas as pd
import pytest

from pitchrank.errors import PitchrankError
from pitchrank.forecasts.predictor import Predictor
from pitchrank.query.connection import connect
from pitchrank.reader import Rankings
from tests.commands import pitchrank
from tests.fifa.dates import DAYS, GAP
from tests.worlds import query, value

HEADER = "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral"


@pytest.fixture
def imagine(home, tmp_path):
    def ask(*lines, header=HEADER, team=None):
        first, *_, last = Rankings(home.root).fifa()["team"]
        text = "\n".join([header, *lines, ""]).format(first=first, last=last)
        (tmp_path / "imagined.csv").write_text(text)
        return Rankings(home.root).fifa(team, tmp_path / "imagined.csv")

    return ask


def test_a_release_is_reproduced_unless_the_feed_lacks_its_matches(home):
    missed = "select release_date from fifa_release_checks where lacks_matches"
    assert query(home, missed) == [(GAP[1],)]
    error = (
        "select max(abs(points - official_points)) from fifa_projections where release_date < $day"
    )
    assert value(home, error, day=GAP[1]) < 0.01
    assert value(home, "select count(*) from fifa_missing_matches") > 8


def test_comparable_goes_by_the_evidence(home):
    lacking = "select distinct comparable from monthly_rankings where fifa_release_date = $day"
    assert query(home, lacking, day=GAP[1]) == [(False,)]
    assert query(home, lacking, day=DAYS[-1]) == [(True,)]
    lagging = "select is_comparable($release, $last)"
    assert not value(home, lagging, release=DAYS[5], last=DAYS[4])
    # With no evidence, the days decide.
    assert value(home, lagging, release=date(2000, 3, 1), last=date(2000, 1, 1))
    assert not value(home, lagging, release=date(2000, 3, 2), last=date(2000, 1, 1))


def test_a_teams_points_add_up_to_its_projected_change(home):
    rankings = Rankings(home.root)
    row = rankings.fifa().query("matches_played > 0").iloc[0]
    matches = rankings.fifa(row["team"].upper())
    assert matches["points"][matches["release_date"].isna()].sum() == pytest.approx(
        row["points_change"]
    )
    assert matches["expected_points"].between(matches["loss_points"], matches["win_points"]).all()
    gains = "select from_schedule, from_schedule + from_results from fifa_schedule_gains"
    assert query(home, f"{gains} where team = $team and year is null", team=row["team"]) == [
        pytest.approx((matches["expected_points"].sum(), matches["points"].sum()))
    ]
    assert f"rank {row['rank']}, with" in pitchrank(home, "fifa", row["team"]).stdout
    assert len(rankings.fifa_match_points()) > len(rankings.fifa_projections()) > 0


def test_a_forecast_names_a_team_that_has_not_played_for_four_years(home):
    [(team, last)] = query(
        home, "select team, max(match_date) from team_matches group by 1 limit 1"
    )
    with connect(home) as db:
        predictor = Predictor.published(db, "goals")
    sooner, later = (replace(predictor, last_match_date=last + timedelta(n)) for n in (1461, 1462))
    assert sooner.strangers([team]) == []
    assert later.strangers([team]) == [f"{team} last played on {last}, so its rating says little."]


def test_expected_points_use_each_sides_own_chances(home):
    error = """
        select max(abs(
            expected_points - p_away * win_points - p_draw * draw_points - p_home * loss_points
        ))
        from fifa_match_points join match_ratings using (match_date)
        where system = 'goals' and team = away_team and opponent = home_team
    """
    assert value(home, error) < 1e-5


def test_a_lasting_gap_has_kept_its_sign(home):
    months = """
        select bool_and(sign(months.fifa_gap) = sign(gaps.fifa_gap)), count(*) = min(month_count)
        from fifa_lasting_gaps as gaps join monthly_rankings as months using (system, team)
        where comparable and month >= first_month group by system, team
    """
    assert set(query(home, months)) == {(True, True)}


def test_a_what_if_moves_its_teams_and_stores_nothing(home, imagine, tmp_path):
    stored = home.published.read_bytes()
    rows = (
        "2025-08-01,{last},{first},2,0,Friendly,,,TRUE",
        "2025-08-05,{last},{first},,,Friendly,,,",
    )
    table = imagine(*rows).set_index("team")
    changes = (table["points"] - table["points_without"]).sort_values()
    assert changes.iloc[1:-1].abs().max() < 1e-9
    [won] = imagine(*rows, team=changes.index[-1]).head(1).itertuples()
    assert changes.iloc[-1] == pytest.approx(won.win_points) == -changes.iloc[0]
    shown = pitchrank(home, "fifa", "--what-if", tmp_path / "imagined.csv").stdout
    assert "Without the file" in shown and "no score: 1" in shown
    assert home.published.read_bytes() == stored


def test_a_what_if_can_change_a_result_and_name_a_shootouts_winner(home, imagine):
    last = "select match_date, home_team, away_team from matches order by all desc limit 1"
    [(day, team, opponent)] = query(home, last)
    line = f"{day},{opponent},{team},9,9,Friendly,,,TRUE,{team}"
    matches = imagine(line, header=f"{HEADER},shootout_winner", team=team)
    [row] = matches[(matches["match_date"] == str(day)) & (matches["opponent"] == opponent)].iloc
    assert row["points"] == pytest.approx((row["win_points"] + row["draw_points"]) / 2)
    assert row["shootout_winner"] == team


def test_a_what_if_reads_a_tournament_as_predict_does_and_takes_a_frame(home, imagine, tmp_path):
    rankings = Rankings(home.root)
    first = rankings.fifa()["team"][0]
    matches = imagine("2027-03-25,{first},{last},0,1,World Cup,,,FALSE", team=first)
    asked = rankings.predict(first, matches["opponent"][0], tournament="World Cup").iloc[0]
    assert matches["importance"][0] == asked["importance"] == 50
    assert matches["tournament"][0] == asked["tournament"] == "FIFA World Cup"
    assert matches["points"][0] == pytest.approx(asked["home_loss_points"])
    frame = pd.read_csv(tmp_path / "imagined.csv", parse_dates=["date"], index_col="date")
    assert rankings.fifa(first, frame).equals(matches)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("soon,{first},{last},1,0,Friendly,,,TRUE", "date in line 2 is 'soon'"),
        ("2020-01-01,{first},{last},1,0,Friendly,,,TRUE", "before FIFA's last release"),
        ("2025-08-01,{first},Atlantis,1,0,Friendly,,,TRUE", "No team is called 'Atlantis'"),
        ("2025-08-01,{first},{first},1,0,Friendly,,,TRUE", "two different teams"),
        ("2025-08-01,{first},{last},1.5,,Friendly,,,TRUE", "is no score"),
        ("2025-08-01,{first},{last},1,0,Wrold Cup,,,TRUE", "No tournament is called"),
        ("2025-08-01,{first},{last},1,0,Friendly,,,maybe", "TRUE or FALSE"),
        ("2025-08-01,{first},{last},1,0", "wrong number of fields"),
        ("2025-08-01,{first},{last},1,0,Friendly,,,TRUE\n" * 2, "repeats the match in line 2"),
        ("", "no match with a score"),
    ],
)
def test_a_wrong_row_is_refused_with_its_cause(imagine, line, cause):
    with pytest.raises(PitchrankError, match=cause):
        imagine(line)
