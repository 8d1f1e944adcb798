import numpy as np
import pandas as pd
import pytest

from pitchrank.ratings.chances.occasions import PLACE, SHORT_TRIP_KM, journeys
from pitchrank.ratings.goals import venues
from pitchrank.registry import load_registry


def located(*places):
    cities, countries = map(pd.Series, zip(*places, strict=True))
    return pd.DataFrame(venues.locate(cities, countries), columns=PLACE)


def test_a_city_is_found_within_its_country_under_any_of_its_names():
    places = located(
        ("La Paz", "Bolivia"), ("La Paz", "Mexico"), ("Bogota", "Colombia"), ("Kiev", "Ukraine")
    )
    np.testing.assert_allclose(places["latitude"], [-16.5, 24.1, 4.6, 50.5], atol=0.1)
    assert list(places["altitude_km"] > 2) == [True, False, True, False]


def test_a_state_after_a_citys_name_does_not_hide_the_city():
    places = located(("Washington, D.C.", "United States"), ("Athens, Georgia", "United States"))
    np.testing.assert_allclose(places["latitude"], [38.9, 34.0], atol=0.1)


def test_an_unknown_city_is_put_at_its_countrys_largest_and_an_unknown_country_nowhere():
    places = located(("Nowhere", "Japan"), ("Tokyo", "Japan"), ("Tokyo", "Atlantis"), ("", ""))
    assert places.loc[0].equals(places.loc[1])
    assert places.loc[2:].isna().all(axis=None)


def test_a_journey_counts_distance_and_only_the_way_up():
    ends = located(("Lima", "Peru"), ("La Paz", "Bolivia")).to_numpy()
    distance, climb = journeys(ends, ends[::-1]).T
    assert SHORT_TRIP_KM * np.expm1(distance) == pytest.approx([1080, 1080], abs=15)
    assert climb == pytest.approx([3.6, 0], abs=0.1)


def test_a_home_ground_is_where_a_team_had_hosted_most_or_else_its_own_country():
    coast, capital, miami, nowhere, colombia, somalia = located(
        ("Barranquilla", "Colombia"),
        ("Bogotá", "Colombia"),
        ("Miami", "United States"),
        ("", ""),
        ("", "Colombia"),
        ("Mogadishu", "Somalia"),
    ).to_numpy()
    hosts = np.array([0, 0, 0, -1, -1, -1, 0, 0, 0, 0])
    places = np.array([coast, coast, capital, *[miami] * 3, *[nowhere] * 3, capital])
    grounds = venues.HomeGrounds(pd.Index(["Colombia", "Somalia", "Atlantis"]), hosts, places)
    np.testing.assert_array_equal(
        grounds.before(np.arange(11), np.zeros(11, int)), [colombia, *[coast] * 9, capital]
    )
    np.testing.assert_array_equal(grounds.before(10, np.array([1, 2])), [somalia, nowhere])


@pytest.mark.parametrize("dataset", ["men", "women"])
def test_every_member_has_a_population(dataset):
    members = load_registry(dataset).spells.query("member and end_date.isna()")["team"]
    assert list(members[~(venues.populations(pd.Index(members)) > 0)]) == []
