import pytest
from hypothesis import given
from hypothesis import strategies as st

from pitchrank.cli import checkable
from pitchrank.query.listing import Listing
from pitchrank.text import apportioned


@given(st.lists(st.floats(-500, 500), max_size=40), st.integers(0, 3))
def test_rounded_numbers_add_up_and_stay_close(numbers, decimals):
    shares, unit = apportioned(numbers, decimals), 10**-decimals
    assert sum(shares) == pytest.approx(sum(numbers), abs=0.501 * unit)
    assert shares == pytest.approx(numbers, abs=1.001 * unit)


def notes(*table):
    rows = [
        {"team": team, "rank": rank, "rating": rating, "fifa_gap": None}
        for team, rank, rating in table
    ]
    return " ".join(checkable.ranking(Listing([], rows)).notes)


def test_a_tie_is_told_from_what_only_looks_like_one():
    assert notes(("A", 1, 1900.0), ("B", 2, 1800.0)) == ""
    assert "exactly the same rating" in notes(("A", 1, 1900.0), ("B", 1, 1900.0))
    assert "A has 1900.200 and B has 1899.900" in notes(("A", 1, 1900.2), ("B", 2, 1899.9))
