import pytest

from pitchrank.errors import RefusedError
from pitchrank.validation.matches import first_due
from tests.matches.claimed import claims_of, edits_of, reconciled, told
from tests.validation.feed import HEADER, row

OTHER = row("2019-01-01", "Japan", "Ghana")
FIXTURE = row("2020-01-01", score=",")


def lines(edits):
    return [f"action,{HEADER}", *(",".join(each) for each in edits)]


def edited(feed, *edits):
    """Reconcile a feed with edits, each given as an action and a row."""
    return reconciled(lines(edits), feed=[OTHER, *feed])


def listed(review):
    return told(review.matches[1:])


def said(review):
    return " ".join(message for _, message in review.edit_notices)


def kinds(review):
    return [kind for kind, _ in review.edit_notices]


def test_an_added_result_takes_the_place_of_its_fixture():
    judged = edited([FIXTURE], ("Add", row("2020-01-02", "PERU")))
    assert listed(judged) == ["Peru 2-1 Chile of 2020-01-02, edit"]
    assert (len(judged.fixtures), said(judged)) == (0, "")


@pytest.mark.parametrize(
    ("arrived", "advice"),
    [
        (row(), "the edit can go"),
        (row("2020-01-02", "Chile", "Peru", "1,2"), "It counts once"),
        (row("2020-01-03"), "It counts once"),
        (row(score="3,1"), "It counts once, as you give it"),
        (row("2020-01-02", score="0,0"), "If they met twice, add that match too"),
    ],
)
def test_when_the_feed_catches_up_the_match_counts_once(arrived, advice):
    judged = edited([arrived], ("add", row()))
    [match] = listed(judged)
    assert match.startswith("Peru 2-1 Chile of 2020-01-01")
    assert advice in said(judged)


def test_an_added_match_with_its_day_and_month_swapped_counts_once():
    judged = edited([row("2020-03-09")], ("add", row("2020-09-03")))
    assert listed(judged) == ["Peru 2-1 Chile of 2020-03-09, feed"]
    assert "day and month swapped" in said(judged)


def test_an_added_fixture_goes_when_it_is_played_two_days_later():
    judged = edited([row("2020-01-03")], ("add", FIXTURE))
    assert (len(listed(judged)), len(judged.fixtures)) == (1, 0)
    assert "the edit can go" in said(judged)


def test_a_second_match_on_the_next_day_counts_once_both_are_added():
    judged = edited([row()], ("add", row("2020-01-02", score="0,0")), ("add", row()))
    assert len(listed(judged)) == 2


def test_a_correction_keeps_what_it_leaves_blank():
    judged = edited([row(score="21,1")], ("correct", "2020-01-01,Chile,Peru,1,2,,Cusco,,"))
    assert judged.matches.iloc[1, 1:12].tolist() == [
        *("Peru", "Chile", 2, 1, "Friendly", "Cusco", "Peru", False, "", False, "edit")
    ]
    assert judged.disputes[["chosen", "other"]].to_numpy().tolist() == [["2-1", "21-1"]]


def test_a_correction_can_move_the_date_and_the_home_side():
    judged = edited([row()], ("correct", "2020-01-02,Chile,Peru,,,,,Chile,no"))
    assert listed(judged) == ["Chile 1-2 Peru of 2020-01-02, edit"]


def test_a_correction_that_the_feed_has_made_can_go():
    judged = edited([row()], ("correct", row()))
    assert listed(judged) == ["Peru 2-1 Chile of 2020-01-01, feed"]
    assert "the edit can go" in said(judged)


def test_one_of_two_matches_in_a_day_is_ignored_by_its_score():
    feed, bare = [row(), row(score="0,0")], "2020-01-01,Chile,Peru,,,,,,"
    assert listed(edited(feed, ("ignore", row()))) == ["Peru 0-0 Chile of 2020-01-01, feed"]
    assert listed(edited(feed[:1], ("ignore", bare))) == []
    in_doubt = edited(feed, ("ignore", bare))
    assert len(listed(in_doubt)) == 2
    assert "it fits Peru 0-0 Chile" in said(in_doubt)


def test_an_edit_that_matches_nothing_is_reported():
    judged = edited([row()], ("correct", row("2020-01-05")), ("ignore", row(score="21,1")))
    assert listed(judged) == ["Peru 2-1 Chile of 2020-01-01, feed"]
    assert kinds(judged) == ["edit_unmatched"] * 2
    assert said(judged).startswith(
        "edits.csv, line 2: correct Peru 2-1 Chile of 2020-01-05: it matches nothing in the "
        "sources, so it has no effect. The nearest is Peru 2-1 Chile of 2020-01-01."
    )


def test_a_row_with_no_score_is_a_fixture_until_it_is_played():
    added = ("add", row(score=",", neutral=""))
    fixtures = edited([], added).fixtures
    assert fixtures[["home_team", "neutral"]].to_numpy().tolist() == [["Peru", True]]
    assert edited([row()], added).fixtures.empty
    assert edited([FIXTURE], ("ignore", FIXTURE)).fixtures.empty
    assert listed(edited([FIXTURE], ("correct", row()))) == ["Peru 2-1 Chile of 2020-01-01, edit"]


def test_bad_rows_are_held_and_named():
    bad = {
        ("delete", row()): "action not add, correct or ignore",
        ("add", row(neutral="")): "neutral missing or not true or false",
        ("add", row("2024-06-09")): "score dated in the future",
        ("add", row(away="", score=",")): "team missing",
        ("correct", row(score="1,")): "score missing or not a number",
        ("correct", row(score="1,0")): "match edited twice, in different ways",
        ("correct", row(score="2,0")): "match edited twice, in different ways",
    }
    judged = edited([row()], *bad)
    assert listed(judged) == ["Peru 2-1 Chile of 2020-01-01, feed"]
    read = edits_of(lines(bad), claims_of(feed=[row()]))
    assert [why for _, why in sorted(read.held.reasons.items())] == list(bad.values())
    assert kinds(judged) == ["edit_invalid"] * len(bad)
    assert str(first_due(read.rows)) == "2024-06-08"


@pytest.mark.parametrize("score", ["2,1", ","])
def test_a_row_with_a_misspelt_team_is_held_back(score):
    judged = edited([], ("add", row(away="Chille", score=score)))
    assert (listed(judged), len(judged.fixtures)) == ([], 0)
    assert said(judged).endswith("the row is held back. Did you mean Chile?")


def test_a_new_team_can_be_added_and_is_named():
    judged = edited([], ("add", row(away="Atlantis")))
    assert listed(judged) == ["Peru 2-1 Atlantis of 2020-01-01, edit"]
    assert "Atlantis is a new team." in said(judged)


@pytest.mark.parametrize(("action", "feed"), [("add", []), ("correct", [row(score="1,1")])])
def test_a_shoot_out_can_be_entered(action, feed):
    edits = [f"action,{HEADER},shootout_winner", f"{action},{row(score='1,1')},CHILE"]
    assert reconciled(edits, feed=[OTHER, *feed]).matches["shootout_winner"][1] == "Chile"


def test_a_file_that_cannot_be_read_undoes_no_edit():
    with pytest.raises(RefusedError, match="no column action"):
        reconciled([HEADER, row()], feed=[row()])
