"""Which claims are of one match, whose word stands, and what must wait."""

from datetime import date, timedelta

import pytest

from tests.matches.claimed import reconciled, told
from tests.validation.feed import HEADER, edit, row

QUALIFIER = "FIFA World Cup qualification"
STEADY = [
    row(date(2019, 1, 1) + timedelta(weeks=n), "Japan", "Ghana", f"1,{n % 4}") for n in range(30)
]
ROUT = row(home="Brazil", away="Japan", score="21,1")
SLIP = row(home="Spain", away="Englnd", score="0,1")
SPELT = SLIP.replace("Englnd", "England")


def disputes(done):
    return done.disputes[["field", "chosen", "other", "reason"]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("other", "count"),
    [
        (row(home="Chile", away="Peru", score="1,2"), 1),
        (row("2020-01-02", score="0,0"), 1),
        (row("2020-01-03", score="0,0"), 2),
        (row("2020-01-04"), 1),
        (row(away="Japan"), 1),
        (row(away="Japan", score="2,0"), 2),
        (row("2020-03-01"), 2),
    ],
)
def test_two_claims_are_of_one_match_or_of_two(other, count):
    assert len(reconciled(feed=[row()], eloratings=[other]).matches) == count


def test_teams_that_meet_on_two_days_running_are_paired_by_their_scores():
    feed = [row(), row("2020-01-02", score="0,0")]
    done = reconciled(feed=feed, eloratings=[row("2020-01-02"), row("2020-01-03", score="0,0")])
    assert told(done.matches) == told(reconciled(feed=feed).matches)
    assert done.matches["confirmed"].all()


@pytest.mark.parametrize(
    ("scores", "stands", "is_confirmed"),
    [
        ({"feed": "2,1", "eloratings": "1,1"}, "1-1", False),
        ({"feed": "2,1", "eloratings": "1,1", "fifa": "0,1"}, "0-1", False),
        ({"feed": "2,1", "eloratings": "2,1", "fifa": "0,1"}, "2-1", True),
        ({"feed": "3,0", "eloratings": "0,1"}, "0-1", False),
    ],
)
def test_two_sources_beat_one_and_then_the_more_trusted_stands(scores, stands, is_confirmed):
    done = reconciled(**{source: [row(score=score)] for source, score in scores.items()})
    assert told(done.matches)[0].startswith(f"Peru {stands} Chile")
    assert done.matches["confirmed"].tolist() == [is_confirmed]
    assert set(done.disputes["chosen"]) == {stands}


def test_an_edit_beats_every_source():
    edits = [f"{HEADER},action", f"{row(score='0,4')},correct"]
    done = reconciled(edits, feed=[row()], eloratings=[row()], fifa=[row()])
    assert disputes(done) == [["score", "0-4", "2-1", "an edit"]] * 3


def test_the_feeds_date_and_host_stand_with_anothers_score():
    done = reconciled(feed=[row()], eloratings=[row("2020-01-02", "Chile", "Peru", "3,0")])
    assert told(done.matches) == ["Peru 0-3 Chile of 2020-01-01, eloratings"]
    assert [each[:3] for each in disputes(done)] == [
        ["score", "0-3", "2-1"],
        ["date", "2020-01-01", "2020-01-02"],
        ["host", "Peru", "Chile"],
    ]


def test_an_awarded_match_keeps_its_official_score_beside_the_one_played():
    done = reconciled(feed=[row(score="3,0", cup=QUALIFIER)], eloratings=[row(score="0,1")])
    columns = ["home_score", "away_score", "awarded", "played_home_score", "played_away_score"]
    assert done.matches[columns].to_numpy().tolist() == [[3, 0, True, 0, 1]]


@pytest.mark.parametrize(
    ("cells", "is_awarded"), [({"city": "Cusco"}, True), ({"home_score": "0"}, False)]
)
def test_an_edit_that_gives_the_score_on_the_pitch_lifts_the_mark(cells, is_awarded):
    final = row(score="3,0", cup=QUALIFIER)
    edits = [f"{HEADER},action", f"{edit(final, **cells)},correct"]
    done = reconciled(edits, feed=[final], eloratings=[row(score="0,1")])
    assert done.matches["awarded"].tolist() == [is_awarded]


def test_an_added_match_is_known_by_any_sources_date():
    edits, right = [f"{HEADER},action", f"{row('2020-01-20')},add"], row("2020-01-20")
    elsewhere = row("2019-01-01", "Japan")
    done = reconciled(edits, feed=[elsewhere, row()], eloratings=[elsewhere, right])
    assert told(done.matches[1:]) == ["Peru 2-1 Chile of 2020-01-20, edit"]


@pytest.mark.parametrize(("typo", "why"), [(ROUT, "at most 3"), (SLIP, "may be England")])
def test_one_sources_typo_waits(typo, why):
    done = reconciled(feed=[*STEADY, typo])
    assert len(done.matches) == len(STEADY)
    [doubt] = done.claims["doubt"].dropna()
    assert why in doubt


@pytest.mark.parametrize("by", ["eloratings", "add", "correct"])
@pytest.mark.parametrize(
    ("typo", "word", "stands"),
    [
        (ROUT, ROUT, "Brazil 21-1 Japan"),
        (ROUT, ROUT.replace("21,1", "2,1"), "Brazil 2-1 Japan"),
        (SLIP, SPELT, "Spain 0-1 England"),
    ],
)
def test_a_second_source_or_an_edit_ends_the_wait(typo, word, stands, by):
    second = {by: [word]} if by == "eloratings" else {"edits": [f"{HEADER},action", f"{word},{by}"]}
    done = reconciled(feed=[*STEADY, typo], **second)
    [match] = told(done.matches[len(STEADY) :])
    assert match.startswith(stands)
    assert done.claims["doubt"].isna().all()


def test_a_trusted_sources_typo_does_not_beat_the_feed():
    done = reconciled(feed=[*STEADY, ROUT.replace("21,1", "2,1")], fifa=[ROUT])
    assert disputes(done) == [["score", "2-1", "21-1", "the other looks like a slip"]]


def test_a_new_team_and_a_rout_of_a_weak_one_come_in_unaided():
    feed = [
        *STEADY,
        row(away="Atlantis", score="25,0"),
        row(home="Brazil", away="Japan", score="9,0"),
    ]
    assert len(reconciled(feed=feed).matches) == len(feed)


def test_fixtures_are_listed_once_until_they_are_played_or_long_past():
    def fixture(day, away):
        return row(day, away=away, score=",")

    done = reconciled(
        day=date(2020, 3, 1),
        feed=[row("2020-02-27"), fixture("2020-04-11", "Japan")],
        eloratings=[
            fixture("2020-02-26", "Chile"),
            fixture("2020-02-01", "Ghana"),
            fixture("2020-04-00", "Japan"),
            fixture("2020-03-00", "Wales"),
        ],
    )
    assert told(done.fixtures) == [
        "Peru v Wales of 2020-03-31, eloratings",
        "Peru v Japan of 2020-04-11, feed",
    ]
    assert done.fixtures["month_only"].tolist() == [True, False]
