import pandas as pd
import pytest

from pitchrank.registry import load_registry
from pitchrank.sources import raw
from pitchrank.validation.datasets import STRONGER_IN
from pitchrank.validation.releases import review_releases
from tests.validation.feed import MEN, NOW

HEADER = "release_date,team,code,confederation,rank,points"
CODES = MEN.spells.query("member and end_date.isna()")["fifa_code"].tolist()


@pytest.fixture
def judge_table(tmp_path):
    def run(lines, registry=MEN, teams=None):
        file = raw.store(
            tmp_path, "fifa_rankings.csv", "", "".join(f"{x}\n" for x in lines).encode()
        )
        return review_releases([file], registry, now=NOW, teams=teams)

    return run


def release(day, size):
    return [f"{day},,{code},,{rank},{2000 - rank}" for rank, code in enumerate(CODES[:size], 1)]


def test_teams_join_on_the_code_and_bad_rows_are_held(judge_table):
    good = ["1998-02-18,Yugoslavia,yug,UEFA,1,60.5", "1998-02-18,Zaire,ZAI,CAF,1,"]
    bad = {
        "1998-02-18,Zaire,ZAI,CAF,1,": "duplicate of another row",
        "1998-02-18,Peru,XXX,,3,1": "FIFA code not in the registry",
        "1998-02-30,Peru,PER,,3,1": "impossible date",
        "1998-02-18,Peru,PER,,0,1": "rank not a whole number from 1 to 1000",
        "1998-02-18,Peru,PER,,3.5,1": "rank not a whole number from 1 to 1000",
        "1998-02-18,Peru,PER,,3,#REF!": "points not a number from 0 to 10000",
        "1998-02-18,Chile,CHI,,4,1": "team ranked twice in a release",
        "1998-02-18,Chile,CHI,,5,1": "team ranked twice in a release",
    }
    judged = judge_table([HEADER, *good, *bad, "1998-02-18,Tonga,TGA,OFC,,0"], teams=["Serbia"])
    assert judged.rows.fillna(-1).iloc[:, 1:].to_numpy().tolist() == [
        ["DR Congo", "ZAI", 1, -1],
        ["Serbia", "YUG", 1, 60.5],
    ]
    assert dict(judged.quarantine[["raw_text", "reason"]].to_numpy()) == bad
    assert judged.problem is None


def test_an_alias_maps_a_new_code(judge_table):
    registry = load_registry("men", aliases={"XXX": "Peru"})
    judged = judge_table([HEADER, "2020-01-01,,XXX,,1,1"], registry, teams=["Peru"])
    assert judged.rows["team"].tolist() == ["Peru"]


@pytest.mark.parametrize(
    ("dataset", "sizes", "kept"),
    [
        ("men", [211, 210, 160], [211, 210]),
        ("men", [20], []),
        ("men", [100, 100, 211], [211]),
        ("women", [150, 120, 117], [150, 120, 117]),
        ("women", [185, 187, 100], [185, 187]),
    ],
)
def test_a_short_release_is_left_out_and_reported(judge_table, dataset, sizes, kept):
    rows = [x for month, size in enumerate(sizes, 1) for x in release(f"2020-0{month}-01", size)]
    judged = judge_table([HEADER, *rows], load_registry(dataset))
    assert judged.rows.groupby("release_date").size().tolist() == kept
    assert ("is left out" in (judged.problem or "")) == (kept != sizes)


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ([], "empty"),
        ([HEADER], "ranks no team"),
        (["<html>"], "HTML"),
        (["release_date,team,rank,points"], "no column code"),
        ([HEADER, *release("01/02/2020", 211)], "day-first"),
        ([HEADER, *release("soon", 211)], "no release with a valid date"),
        ([HEADER, *release("2030-01-01", 211)], "only 0 valid rows"),
    ],
)
def test_a_useless_table_is_a_problem_and_no_exception(judge_table, lines, problem):
    judged = judge_table(lines)
    assert problem in judged.problem
    assert judged.rows.empty
    assert pd.api.types.is_datetime64_dtype(judged.rows["release_date"])


def test_kaggles_headings_are_read(judge_table):
    header = "rank,country_full,country_abrv,total_points,previous_points,rank_date"
    judged = judge_table([header, "1,Peru,PER,1500,1400,2020-01-01"], teams=["Peru"])
    assert judged.rows.to_numpy().tolist() == [[pd.Timestamp("2020-01-01"), "Peru", "PER", 1, 1500]]


@pytest.mark.parametrize(("dataset", "other"), [("men", "women"), ("women", "men")])
def test_a_release_of_the_other_dataset_is_left_out(judge_table, dataset, other):
    def led_by(day, leaders):
        codes = sorted(CODES, key=lambda code: code not in STRONGER_IN[leaders])
        return [f"{day},,{code},,{rank},1" for rank, code in enumerate(codes, 1)]

    lines = [HEADER, *led_by("2020-01-01", dataset), *led_by("2020-02-01", other)]
    judged = judge_table(lines, load_registry(dataset))
    assert set(judged.rows["release_date"]) == {pd.Timestamp("2020-01-01")}
    assert f"that of the {other}'s ranking" in judged.problem
