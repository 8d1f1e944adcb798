from datetime import date, timedelta

import pandas as pd
import pytest

from pitchrank.errors import RefusedError
from pitchrank.registry import load_registry
from pitchrank.sources import raw
from pitchrank.validation.matches import RESULT_COLUMNS
from pitchrank.validation.review import review
from tests.validation.feed import HEADER, MEN, NOW, edit, history, messages, row

BAD_ROWS = {
    "2020-01-02,Peru,Chile,2,1,Lima,Peru,FALSE": "wrong field count",
    row("2020-02-30"): "impossible date",
    row("0202-01-02"): "impossible date",
    row("", score="NA,NA"): "impossible date",
    row("2024-06-02"): "score dated in the future",
    row(score="2,NA"): "score missing or not a number",
    row(score="two,one"): "score missing or not a number",
    row(score="-1,0"): "negative score",
    row(score="1.5,0"): "fractional score",
    row(score="0,41"): "score above 40",
    row(away="NA"): "team missing",
    row(home="", away=""): "team missing",
    row(home="USA", away="United States"): "team against itself",
    row(neutral=""): "neutral missing or not true or false",
    row(neutral="maybe"): "neutral missing or not true or false",
}


def test_each_bad_row_is_held_with_its_line_reason_and_text(judge):
    judged = judge([row(score="40,0"), *BAD_ROWS], accept=True)
    assert judged.matches["home_score"].tolist() == [40]
    assert judged.quarantine.to_numpy().tolist() == [
        ["results.csv", line, reason, text]
        for line, (text, reason) in enumerate(BAD_ROWS.items(), 3)
    ]


def test_loose_spellings_give_the_clean_match(judge):
    judged = judge(["2020-01-01, st. lucia ,CÔTE D'IVOIRE,2.0,00,Friendly,NA,, true"])
    assert judged.matches.iloc[0].tolist() == [
        *(pd.Timestamp("2020-01-01"), "Saint Lucia", "Ivory Coast", 2, 0),
        *("Friendly", "", "", True, "", False),
    ]


def test_rows_without_scores_are_fixtures_once_their_teams_are_known(judge):
    fixtures = [
        row("2024-07-01", score="NA,NA"),
        row("2024-07-01", "Chile", "Peru", score=","),
        row("2024-07-02", "Japan", "Jersey", score=",", neutral="NA"),
        row("2024-07-03", away="NA", score="NA,NA"),
        row("2024-07-03", "", "", score=",", neutral=""),
        row("2024-07-03", away="Winner of group A", score=","),
    ]
    judged = judge([row(away="Jersey"), *fixtures])
    listed = judged.fixtures[["home_team", "away_team", "neutral"]].to_numpy().tolist()
    assert listed == [["Chile", "Peru", False], ["Japan", "Jersey", True]]
    assert judged.quarantine.empty
    assert judged.recheck_on is None


def test_a_score_counts_once_its_date_has_come_somewhere(judge):
    rows = [row(), row("2024-06-02"), row("2024-06-09")]
    early = judge(rows)
    assert (len(early.matches), early.recheck_on) == (1, date(2024, 6, 1))
    later = judge(rows, now=NOW + timedelta(hours=1))
    assert (len(later.matches), later.recheck_on) == (2, date(2024, 6, 8))


def test_the_duplicate_that_is_kept_does_not_depend_on_position(judge):
    rows = [row(), row(home="chile", away="Peru", score="1,2"), row(), row(score="0,0")]
    judged = judge(rows)
    assert judged.matches.equals(judge(rows[::-1]).matches)
    assert judged.matches["home_team"].tolist() == ["Chile", "Peru"]
    assert judged.quarantine["reason"].tolist() == ["duplicate of another row"] * 2
    assert messages(judged, "clashing_scores") == [
        "Chile and Peru on 2020-01-01 have different scores: 1-2 and 0-0. Each is kept."
    ]


def test_shootouts_join_their_match_and_change_no_score(judge):
    days = [f"2020-01-0{n}" for n in range(1, 5)]
    rows = [row(score="0,1"), *(edit(row(day, score="1,1"), city=day) for day in days)]
    rows.append(row("2020-01-05"))
    shootouts = [
        "date,home_team,away_team,winner",
        "2020-01-01,Chile,Peru,CHILE",
        "2020-01-01,Chile,Peru,Chile",
        "2020-01-02,Peru,Chile,Japan",
        "2020-01-03,Peru,Chile,Peru",
        "2020-01-03,Peru,Chile,Chile",
        "2020-01-05,Peru,Chile,Chile",
        "2020-01-09,Peru,Chile,Peru",
    ]
    judged = judge(rows, shootouts=shootouts)
    assert judged.matches["shootout_winner"].tolist() == ["", "Chile", "", "", "", "Chile"]
    assert judged.matches[RESULT_COLUMNS].equals(judge(rows).matches[RESULT_COLUMNS])
    assert dict(judged.quarantine[["line", "reason"]].to_numpy()) == {
        3: "duplicate of another row",
        4: "shoot-out won by neither team",
        5: "shoot-out with two winners",
        6: "shoot-out with two winners",
        8: "shoot-out with no match",
    }


def test_optional_files_may_have_no_rows(judge):
    judged = judge(
        [row()],
        shootouts=["date,home_team,away_team,winner"],
        former_names=["current,former,start_date,end_date"],
    )
    assert judged.matches.equals(judge([row()]).matches)


@pytest.mark.parametrize(
    "rows", [[], [row(score="NA,NA")], [row("never")], [row(home="", score=",")]]
)
def test_a_file_with_no_match_is_refused_even_when_changes_are_accepted(judge, rows):
    with pytest.raises(RefusedError, match="no valid played match"):
        judge(rows, accept=True)


def test_a_file_cut_in_its_last_cell_is_refused(tmp_path):
    file = raw.store(tmp_path, "results.csv", "", f"{HEADER}\n{row()}\n{row()[:-2]}".encode())
    with pytest.raises(RefusedError, match="cut off in line 3"):
        review([file], MEN, pd.DataFrame(), now=NOW, accept_changes=True)


def test_an_unknown_tournament_is_kept_and_reported(judge):
    assert messages(judge([row(cup="Moon Cup")]), "unknown_tournament") == [
        "The tournament 'Moon Cup' is not known, and counts as other."
    ]


def test_a_match_on_two_days_running_is_rated_once(judge):
    again = row("2020-01-02", "Chile", "Peru", "1,2", cup="Kirin Cup")
    shootouts = ["date,home_team,away_team,winner", "2020-01-02,Chile,Peru,Chile"]
    judged = judge([again, row()], shootouts=shootouts)
    assert judged.matches[["home_team", "shootout_winner"]].to_numpy().tolist() == [
        ["Peru", "Chile"]
    ]
    assert judged.quarantine["raw_text"].tolist() == [again]
    assert messages(judged, "repeated_match")[0].endswith("It is rated once.")


def test_what_may_be_a_second_match_is_kept(judge):
    rows = [row(), edit(row("2020-01-02"), city="Cusco"), row("2020-01-03")]
    judged = judge([*rows, row("1930-01-01"), row("1930-01-02")])
    assert len(judged.matches) == 5
    [notice] = messages(judged, "repeated_match")
    assert "1930-01-02" in notice
    assert "may be a replay" in notice


def test_neutral_ground_in_a_sides_own_country_is_reported(judge):
    visit = edit(row("2020-03-01", away="United States", neutral="TRUE"), country="USA")
    judged = judge([row(neutral="TRUE"), row("2020-02-01", "Japan", neutral="TRUE"), visit])
    assert [message.partition(" is ")[0] for message in messages(judged, "neutral_at_home")] == [
        "Peru 2-1 United States of 2020-03-01",
        "Peru 2-1 Chile of 2020-01-01",
    ]
    assert judged.matches["neutral"].all()


def test_garbled_accents_give_the_clean_matches(judge):
    clean = [row(away="Curaçao", cup="Copa América"), row(away="Åland Islands")]
    garbled = [line.encode().decode("cp1252") for line in clean]
    assert judge(garbled).matches.equals(judge(clean).matches)


def test_too_many_teams_are_refused(judge):
    rows = [row(away=f"Team {n}") for n in range(700)]
    with pytest.raises(RefusedError, match=r"701 teams \(limit 700\)"):
        judge(rows, accept=True)


@pytest.mark.parametrize("cup", ["Algarve Cup", "FIFA Women's World Cup"])
def test_womens_results_are_refused_among_the_mens(judge, cup):
    rows = history(100) + [row(f"{year}-03-01", cup=cup) for year in range(1990, 2021)]
    with pytest.raises(RefusedError, match=f"31 matches are in women's tournaments, such as {cup}"):
        judge(rows, accept=True)
    assert len(judge(rows[:-1]).matches) == 130
    assert len(judge(rows, registry=load_registry("women")).matches) == 131
    vouched = load_registry("men", tournaments={cup: "other"})
    assert len(judge(rows, registry=vouched).matches) == 131


def test_mens_results_are_refused_among_the_womens(judge):
    rows = [row(f"{year}-03-01", cup="Gulf Cup") for year in range(1990, 2021)]
    with pytest.raises(RefusedError, match=r"holds men's results.*--dataset men"):
        judge(rows, registry=load_registry("women"))


def test_a_home_side_that_plays_abroad_is_reported(judge):
    judged = judge([row(), row(home="Fiji"), row(home="Japan", neutral="TRUE")])
    assert messages(judged, "home_side_abroad") == [
        "Fiji 2-1 Chile of 2020-01-01 was played in Peru, but is not marked neutral. "
        "It is rated as a home match of Fiji."
    ]
