import pytest

from pitchrank.errors import RefusedError
from pitchrank.validation.matches import in_words
from tests.validation.feed import HEADER, edit, history, row

OTHER = row("2019-01-01", "Japan", "Ghana")
FIXTURE = row("2020-01-01", score=",")


@pytest.fixture
def edited(judge):
    """Review a feed with edits, each given as an action and a row."""

    def run(feed, *edits, after=None):
        lines = [f"action,{HEADER}", *(",".join(each) for each in edits)]
        return judge([OTHER, *feed], after, edits=lines)

    return run


def listed(review):
    return [f"{in_words(match)}, {match['source']}" for _, match in review.matches[1:].iterrows()]


def said(review):
    return " ".join(review.edit_notices["message"])


def test_an_added_result_takes_the_place_of_its_fixture(edited):
    judged = edited([FIXTURE], ("Add", row("2020-01-02", "PERU")))
    assert listed(judged) == ["Peru 2-1 Chile of 2020-01-02, edit"]
    assert (len(judged.fixtures), said(judged)) == (0, "")


@pytest.mark.parametrize(
    "arrived", [row(), row("2020-01-02", "Chile", "Peru", "1,2"), row(score="3,1")]
)
def test_when_the_feed_catches_up_the_match_counts_once(edited, judge, arrived):
    judged = edited([arrived], ("add", row()))
    assert judged.matches.equals(judge([OTHER, arrived]).matches)
    assert "the edit can go" in said(judged)


def test_another_score_on_the_next_day_is_another_match(edited):
    judged = edited([row()], ("add", row("2020-01-02", score="0,0")))
    assert len(listed(judged)) == 2
    assert "both count" in said(judged)


def test_a_correction_keeps_what_it_leaves_blank(edited):
    judged = edited([row(score="21,1")], ("correct", "2020-01-01,Chile,Peru,1,2,,Cusco,,"))
    assert judged.matches.iloc[1, 1:].tolist() == [
        *("Peru", "Chile", 2, 1, "Friendly", "Cusco", "Peru", False, None, False, "edit")
    ]
    assert judged.overruled["home_score"].tolist() == [21]


def test_a_correction_can_move_the_date_and_the_home_side(edited):
    judged = edited([row()], ("correct", "2020-01-02,Chile,Peru,,,,,Chile,no"))
    assert listed(judged) == ["Chile 1-2 Peru of 2020-01-02, edit"]


def test_a_correction_that_the_feed_has_made_can_go(edited):
    judged = edited([row()], ("correct", row()))
    assert listed(judged) == ["Peru 2-1 Chile of 2020-01-01, feed"]
    assert "the edit can go" in said(judged)


def test_one_of_two_matches_in_a_day_is_ignored_by_its_score(edited):
    feed, bare = [row(), row(score="0,0")], "2020-01-01,Chile,Peru,,,,,,"
    assert listed(edited(feed, ("ignore", row()))) == ["Peru 0-0 Chile of 2020-01-01, feed"]
    assert listed(edited(feed[:1], ("ignore", bare))) == []
    in_doubt = edited(feed, ("ignore", bare))
    assert len(listed(in_doubt)) == 2
    assert "it fits Peru 0-0 Chile" in said(in_doubt)


def test_an_edit_that_matches_nothing_is_reported(edited):
    judged = edited([row()], ("correct", row("2020-01-05")), ("ignore", row(score="21,1")))
    assert listed(judged) == ["Peru 2-1 Chile of 2020-01-01, feed"]
    assert judged.edit_notices["kind"].tolist() == ["edit_unmatched"] * 2
    assert said(judged).startswith(
        "edits.csv, line 2: correct Peru 2-1 Chile of 2020-01-05: it matches nothing in the feed, "
        "so it has no effect. The nearest is Peru 2-1 Chile of 2020-01-01."
    )


def test_a_row_with_no_score_is_a_fixture_until_it_is_played(edited):
    added = ("add", row(score=",", neutral=""))
    fixtures = edited([], added).fixtures
    assert fixtures[["home_team", "neutral"]].to_numpy().tolist() == [["Peru", True]]
    assert edited([row()], added).fixtures.empty
    assert edited([FIXTURE], ("ignore", FIXTURE)).fixtures.empty
    assert listed(edited([FIXTURE], ("correct", row()))) == ["Peru 2-1 Chile of 2020-01-01, edit"]


def test_bad_rows_are_held_and_named(edited):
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
    assert judged.quarantine["reason"].tolist() == list(bad.values())
    assert judged.edit_notices["kind"].tolist() == ["edit_invalid"] * len(bad)
    assert str(judged.recheck_on) == "2024-06-08"


def test_a_misspelt_team_is_named(edited):
    assert "Chille is a new team. The nearest known name is Chile." in said(
        edited([], ("add", row(away="Chille")))
    )


def test_a_fixture_with_an_unknown_team_is_skipped(edited):
    judged = edited([], ("add", row(away="Chille", score=",")))
    assert judged.fixtures.empty
    assert said(judged).endswith("the fixture is skipped. The nearest known name is Chile.")


def test_a_file_that_cannot_be_read_undoes_no_edit(judge):
    with pytest.raises(RefusedError, match="no column action"):
        judge([row()], edits=[HEADER, row()])


def test_edits_trip_no_gate_and_are_undone_when_removed(edited):
    feed = history(60)
    plain = edited(feed)
    edits = [("ignore", line) for line in feed[30:]]
    edits += [("correct", edit(line, home_score="9")) for line in feed[:30]]
    changed = edited(feed, *edits, ("add", row("2024-01-01")), after=plain)
    counts = changed.changes["kind"].value_counts().to_dict()
    assert counts == {"removed": 30, "corrected": 30, "added": 1}
    assert edited(feed, after=changed).matches.equals(plain.matches)
