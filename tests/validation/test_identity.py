import pytest

from pitchrank.registry import load_registry
from pitchrank.validation.matches import teams_in
from tests.validation.feed import MEN, edit, history, messages, row

ROWS = [edit(line, country="") for line in history(200)]
FORMER = "current,former,start_date,end_date"


def respelt(rows, **names):
    def name(team):
        return names.get(team, team)

    return [edit(x, home_team=name(x.split(",")[1]), away_team=name(x.split(",")[2])) for x in rows]


def test_a_known_spelling_changes_nothing(judge):
    rows = respelt(ROWS, Japan="China")
    judged = judge(respelt(rows[:90], China="China PR") + rows[90:], judge(rows))
    assert (len(judged.changes), len(judged.notices), judged.renames) == (0, 0, {})


def test_renames_are_recognised_together(judge):
    before = judge(ROWS)
    judged = judge(respelt(ROWS, Jersey="Jèrri", Japan="Nippon", Wales="Cymru"), before)
    assert judged.renames == {"Jersey": "Jèrri"}
    assert judged.learnt == {"Nippon": "Japan", "Cymru": "Wales"}
    assert teams_in(judged.matches) == teams_in(before.matches) - {"Jersey"} | {"Jèrri"}
    assert judged.changes.empty
    assert judged.notices["kind"].tolist() == ["renamed_team"] * 3


def test_a_learnt_name_serves_for_shootouts_fixtures_and_later_downloads(judge):
    rows = respelt(
        [*ROWS, row(home="Japan"), row("2025-01-01", "Japan", score=",")], Japan="Nippon"
    )
    shootouts = ["date,home_team,away_team,winner", "2020-01-01,NIPPON,Chile,Nippon"]
    judged = judge(rows, judge(ROWS), shootouts=shootouts)
    assert judged.matches["shootout_winner"].iloc[-1] == "Japan"
    assert judged.fixtures["home_team"].tolist() == ["Japan"]
    later = judge(rows, judged, registry=MEN.with_aliases(judged.learnt), shootouts=shootouts)
    assert (len(later.changes), later.learnt) == (0, {})


def test_a_rename_in_two_steps_is_learnt_when_it_is_complete(judge):
    halfway = judge(respelt(ROWS[:100], Japan="Nippon") + ROWS[100:], judge(ROWS))
    assert halfway.learnt == {}
    done = judge(respelt(ROWS, Japan="Nippon"), halfway)
    assert done.matches.equals(judge(ROWS).matches)


@pytest.mark.parametrize(
    ("old", "new"),
    [("Japan", "Japna"), ("Brazil", "Brasil"), ("Brazil", "Spain"), ("Sark", "Tibet")],
)
def test_one_changed_row_is_no_rename(judge, old, new):
    judged = judge([*ROWS, row(away=new)], judge([*ROWS, row(away=old)]))
    assert (judged.renames, judged.learnt) == ({}, {})
    assert judged.changes["kind"].tolist() == ["corrected"]


def test_one_registry_team_is_never_learnt_as_another(judge):
    judged = judge(respelt(ROWS, Japan="Spain"), judge(ROWS))
    assert (judged.renames, judged.learnt) == ({}, {})
    assert messages(judged, "vanished_team")[0].startswith("Japan has vanished")


def test_an_outsider_with_one_match_is_renamed_to_a_similar_name(judge):
    judged = judge([*ROWS, row(away="Sark Island")], judge([*ROWS, row(away="Sark Isle")]))
    assert judged.renames == {"Sark Isle": "Sark Island"}


def test_a_typo_is_reported_and_an_alias_mends_it(judge):
    rows = [*ROWS, row(away="Jersy"), row(home="Ghanna")]
    slipped = judge(rows, judge(ROWS))
    assert messages(slipped, "new_team") == [
        "Ghanna is a new team. The nearest known name is Ghana.",
        "Jersy is a new team. The nearest known name is Jersey.",
    ]
    assert messages(judge(rows), "new_team") == messages(slipped, "new_team")[:1]
    registry = load_registry("men", aliases={"Jersy": "jersey", "Ghanna": "Ghana"})
    mended = judge(rows, slipped, registry=registry)
    assert mended.matches.equals(judge([*ROWS, row(away="Jersey"), row(home="Ghana")]).matches)
    assert (mended.changes["kind"].tolist(), mended.renames) == (["corrected"] * 2, {})


def test_an_outsider_has_its_best_spelling_wherever_that_stands(judge):
    names = ["YNYS MÔN", "YNYS MÔN", "Ynys Mon", "Ynys Mon", "Ynys Môn"]
    rows = [row(f"2020-01-0{day}", away=name) for day, name in enumerate(names, 1)]
    for order in (rows, rows[::-1]):
        assert teams_in(judge(order).matches) == {"Peru", "Ynys Môn"}
    assert judge(rows, judge(rows[:4])).renames == {"Ynys Mon": "Ynys Môn"}


@pytest.mark.parametrize(
    ("listed", "uses", "teams"),
    [
        ("Ghana,Gold Coast,1950-01-01,1957-03-06", {"1955": "Gold Coast"}, {"Ghana"}),
        ("Ghana,Gold Coast,1950-01-01,1957-03-06", {"2015": "Gold Coast"}, {"Gold Coast"}),
        (
            "Northern Ireland,Ireland,1882-01-01,1950-01-01",
            {"1900": "Ireland"},
            {"Northern Ireland"},
        ),
        (
            "Northern Ireland,Ireland,1882-01-01,1950-01-01",
            {"1930": "Ireland", "2015": "Ireland"},
            {"Republic of Ireland"},
        ),
        ("Serbia,Yugoslavia,1920-01-01,2003-01-01", {"1980": "Yugoslavia"}, {"Yugoslavia"}),
        ("Nippon,Japan,1917-01-01,2010-01-01", {"2015": "Nippon"}, {"Japan"}),
        (
            "Nippon,Japan,1917-01-01,2010-01-01",
            {"2015": "Nippon", "2016": "Japan"},
            {"Japan", "Nippon"},
        ),
    ],
)
def test_former_names_count_only_within_their_years(judge, listed, uses, teams):
    rows = [row(f"{year}-01-01", away=name) for year, name in uses.items()]
    assert set(judge(rows, former_names=[FORMER, listed]).matches["away_team"]) == teams
