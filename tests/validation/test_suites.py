import pandas as pd
import pytest

from pitchrank.errors import PitchrankError, RefusedError
from pitchrank.validation.suites import Failure, check, require

GOOD = pd.DataFrame({"match_date": 1.0, "match": 1.0, "winner_played": True}, index=range(100, 400))


def test_every_failing_row_is_named_by_its_label_and_nothing_is_printed(capfd):
    frame = GOOD.assign(match=GOOD["match"].where(GOOD.index < 150))
    assert check(frame, "shootouts") == [Failure("shoot-out with no match", list(range(150, 400)))]
    assert capfd.readouterr() == ("", "")


def test_require_names_the_failures():
    require(GOOD, "shootouts")
    with pytest.raises(PitchrankError, match=r"won by neither team \(rows: 300\)"):
        require(GOOD.assign(winner_played=False), "shootouts")


def test_a_crashed_expectation_is_not_taken_for_bad_data():
    with pytest.raises(PitchrankError, match=r"could not run.*fault in pitchrank") as raised:
        check(GOOD.drop(columns="match"), "shootouts")
    assert not isinstance(raised.value, RefusedError)
