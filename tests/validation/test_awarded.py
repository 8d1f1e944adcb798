import pytest

from tests.validation.feed import edit, history, row

CUP = [edit(line, tournament="Gold Cup", home_score="4") for line in history(12)]
FINAL = row("2020-01-10", score="3,0", cup="Gold Cup")
LATER = row("2020-03-01", "Japan", "Wales", cup="UEFA Euro")
ROWS = [*CUP, FINAL, LATER]


def scorers(*rows):
    lines = [",".join([*line.split(",")[:3], "A. Player", "10"]) for line in rows]
    return ["date,home_team,away_team,scorer,minute", *lines]


WITHOUT_THE_FINAL = scorers(*CUP, LATER)


def marked(review):
    return review.matches.loc[review.matches["awarded"], "match_date"].dt.strftime("%F").tolist()


def test_a_three_nil_with_no_scorer_in_a_covered_competition_is_awarded(judge):
    friendly = row("2020-02-01", score="0,3")
    judged = judge([*ROWS, friendly], judge([*ROWS, friendly]), goalscorers=WITHOUT_THE_FINAL)
    assert marked(judged) == ["2020-01-10"]
    assert judged.changes[["old_awarded", "new_awarded", "new_home_score"]].to_numpy().tolist() == [
        [False, True, 3]
    ]


@pytest.mark.parametrize(
    "listed",
    [
        ROWS,
        CUP,
        [*CUP, edit(LATER, date="2099-01-01")],
        [*CUP[:-1], LATER],
        [*CUP, edit(FINAL, date="2020-01-11"), LATER],
        [*CUP, edit(FINAL, away_team="Chilli"), LATER],
    ],
    ids=["scored", "lags", "stray date", "lags in one cup", "another date", "another spelling"],
)
def test_a_real_three_nil_stands(judge, listed):
    assert marked(judge(ROWS, goalscorers=scorers(*listed))) == []


def test_a_mark_outlasts_a_bad_scorers_file_and_goes_with_a_scorer_or_the_score(judge):
    before = judge(ROWS, goalscorers=WITHOUT_THE_FINAL)
    assert judge(ROWS, before).changes.empty
    for lines, problem in [
        (scorers(*CUP[:6]), "None"),
        (scorers(), "None"),
        (["<html>"], "HTML"),
        (scorers(*(edit(line, date="soon") for line in CUP)), "12 rows have no date"),
    ]:
        judged = judge(ROWS, before, goalscorers=lines)
        assert marked(judged) == ["2020-01-10"]
        assert problem in str(judged.scorers_problem)
    assert marked(judge(ROWS, before, goalscorers=scorers(*ROWS))) == []
    assert marked(judge([*CUP, edit(FINAL, home_score="1"), LATER], before)) == []
