"""Splitting the effects of other teams' matches, on effects that are written by hand."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from pitchrank.rankings.evidence import LINKS, MonthEvidence
from pitchrank.rankings.reasons import telling_matches
from pitchrank.ratings.sequential import Schedule

MONTH = date(2024, 6, 1)
REGIONS = {"A": "north", "B": "north", "C": "south", "D": "south", "E": "east", "F": "east"}
EARLIER = ["2022-05-31 A B", "2022-05-31 C D", "2022-05-31 E F", "2022-06-01 A E"]


def evidence_of(pairs, effects, regions=REGIONS):
    """Of a month with a match a day. Teams are numbered in the order of the alphabet."""
    rows = [*EARLIER, *(f"2024-06-{day:02} {pair}" for day, pair in enumerate(pairs, 1))]
    matches = pd.DataFrame(map(str.split, rows), columns=["match_date", "home_team", "away_team"])
    schedule = Schedule.of(matches.astype({"match_date": "datetime64[s]"}))
    confederations = np.array([regions.get(team) for team in schedule.teams], object)
    return MonthEvidence.of(np.array(effects, float), schedule, MONTH, confederations)


def test_a_match_has_the_first_link_that_held_when_it_was_played():
    links = {
        "B E": "confederation_matches",
        "E F": "opponents_matches",
        "C D": "remaining_matches",
        "A C": None,
        "D C": "opponents_matches",
    }
    found = evidence_of(links, np.zeros((5, 6))).links[:, 0]
    assert [(*LINKS, None)[link] for link in found] == list(links.values())


def test_a_meeting_over_24_months_before_is_not_recent_and_no_confederation_is_no_link():
    assert LINKS[evidence_of(["D B"], np.zeros((1, 6)), {}).links[0, 0]] == "remaining_matches"


def test_what_a_match_does_to_the_other_confederations_is_the_scales_shift():
    parts = evidence_of(["B C"], [[5, 9, -20, -2, 3, 1]]).parts()
    assert parts["scale_shift"].tolist() == [2, 0, 0, 2, 2, 2]
    assert parts["confederation_matches"].tolist() == [3, 0, 0, -4, 0, 0]
    assert parts["remaining_matches"].tolist() == [0, 0, 0, 0, 1, -1]


def test_a_debut_shifts_the_scale_for_those_who_had_played_and_earlier_shifts_miss_the_newcomer():
    effects = [[2, 9, -9, 2, 2, 2, 0], [7, 8, 7, 7, 7, 7, -50]]
    parts = evidence_of(["B C", "B G"], effects, {}).parts()
    assert parts.pop("scale_shift").tolist() == [9, 0, 7, 9, 9, 9, 0]
    assert not np.any(list(parts.values()))


def test_the_telling_matches_point_the_way_of_their_part_and_leave_room_for_another():
    pairs, effects = ["B C"] * 5 + ["C D"] * 2, np.ones((7, 6))
    effects[:, 0] += [9, -3, -5, -4, -3.5, 1.5, 2]
    telling = telling_matches(effects, evidence_of(pairs, effects), np.arange(7))
    of_a = telling["team"] == 0
    assert telling["match_id"][of_a].tolist() == [2, 3, 6]
    assert telling["evidence"][of_a] == pytest.approx([-5, -4, 1.5])
    assert telling["effect"][of_a].tolist() == [-4, -3, 3]
