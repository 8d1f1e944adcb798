"""The register of sources, competitions' names, and the sources' real files."""

import shutil
from datetime import UTC, datetime

import pandas as pd
import pytest

from pitchrank.errors import RefusedError
from pitchrank.names import name_key
from pitchrank.registry.competitions import feed_name
from pitchrank.sources.catalogue import ClaimSources, copy_files
from pitchrank.sources.download import Limits
from pitchrank.validation.claims import CLAIM_TYPES, review_claims
from pitchrank.validation.matches import GOALS, MEETING, teams_in, with_pair
from tests.sources.claiming import REGISTRIES, told

MEN, SOURCES = REGISTRIES["men"], ClaimSources()
NOW = datetime(2026, 8, 22, 23, tzinfo=UTC)


@pytest.fixture
def read(tmp_path):
    def run(source, folder):
        files = copy_files(source, folder, Limits(), tmp_path / "raw")
        return review_claims(source, files, MEN, NOW)

    return run


def test_a_dataset_has_the_sources_that_cover_it_and_are_on():
    assert [source.name for source in SOURCES.of("men")] == ["fifa", "eloratings"]
    assert SOURCES.of("women") == [SOURCES.fifa]
    assert ClaimSources(fifa={"enabled": False}).of("men") == [SOURCES.eloratings]


@pytest.mark.parametrize("source", SOURCES.of("men"), ids=lambda source: source.name)
def test_a_folder_without_a_sources_files_has_no_claims(read, source, tmp_path):
    claims = read(source, tmp_path)
    assert (len(claims.rows), list(claims.rows), claims.periods) == (0, list(CLAIM_TYPES), [])


@pytest.mark.parametrize(
    ("dataset", "theirs", "ours"),
    [
        ("men", "FIFA World Cup 2026™ Preliminary Competition", "FIFA World Cup qualification"),
        ("men", "Friendlies", "Friendly"),
        ("men", "CAF Africa Cup of Nations Qualifiers", "African Cup of Nations qualification"),
        ("men", "West African Nations Cup", "Friendly"),
        ("men", "Concacaf Gold Cup", "Gold Cup"),
        ("men", "CONCACAF Championship", "Gold Cup"),
        ("men", "Oceania Nations League", "Oceania Nations League"),
        ("women", "FIFA Women\u2019s World Cup™", "FIFA World Cup"),
        ("women", "UEFA Women's EURO 2029 Qualifiers", "UEFA Euro qualification"),
        ("women", "Concacaf W Championship", "CONCACAF Championship"),
        ("women", "Concacaf W Gold Cup", "CONCACAF Gold Cup"),
        ("women", "Women's Olympic Football Tournament", "Olympic Games"),
        ("women", "SheBelieves Cup", "SheBelieves Cup"),
    ],
)
def test_a_competition_gets_the_feeds_name(dataset, theirs, ours):
    assert feed_name(theirs, REGISTRIES[dataset]) == ours


def test_the_real_files_of_eloratings_agree_with_the_feed(read, shared):
    claims = read(SOURCES.eloratings, shared / "data")
    rows, feed = claims.rows, pd.read_csv(shared / "data/men/results.csv", parse_dates=["date"])
    played = rows.dropna(subset="home_score")
    assert (len(played), len(rows) - len(played), rows["month_only"].sum()) == (8397, 459, 120)
    assert "Russia 11-0 Brunei of 2024-11-15" in told(played[played["home_score"] == 11])
    # Only Saba and Sint Eustatius are left out, and the feed has neither.
    assert [text.split("\t")[3:5] for text in claims.quarantine["raw_text"]] == [["EU", "AB"]] * 2
    assert not {"saba", "sint eustatius"} & set(map(name_key, teams_in(feed)))
    assert teams_in(rows) <= teams_in(feed)
    assert set(rows["tournament"]) <= set(feed["tournament"])

    neutral = played[played["neutral"] & (played["home_score"] != played["away_score"])]
    assert 0.45 < (neutral["home_score"] > neutral["away_score"]).mean() < 0.55
    both = with_pair(played).merge(with_pair(feed.assign(match_date=feed["date"])), on=MEETING)
    assert len(both) > 7900
    for column in (*GOALS, "neutral", "country"):
        assert (both[f"{column}_x"] == both[f"{column}_y"]).mean() > 0.99, column
    ours, feeds = (both[f"tournament_{side}"].map(MEN.tournaments.classify) for side in "xy")
    assert (ours == feeds).mean() > 0.99
    is_final = feeds.isin(["world_cup", "continental_final", "world_qualifier"])
    assert (both["tournament_x"] == both["tournament_y"])[is_final].all()


def test_the_sites_own_captures_are_read_whole(read, shared, tmp_path):
    (folder := tmp_path / "eloratings").mkdir()
    for name in ("2026_results", "latest", "fixtures"):
        [capture] = (shared / "reference/eloratings").glob(f"{name}_*")
        shutil.copyfile(capture, folder / f"{name}.tsv")
    with pytest.raises(RefusedError, match=r"without en\.teams\.tsv and en\.tournaments\.tsv"):
        read(SOURCES.eloratings, tmp_path)
    for names in (shared / "data/eloratings").glob("en.*"):
        shutil.copyfile(names, folder / names.name)
    claims = read(SOURCES.eloratings, tmp_path)
    assert (claims.rows["home_score"].count(), len(claims.rows)) == (310, 310 + 166)
    assert claims.quarantine.empty


def test_the_recorded_page_of_fifas_calendar(read, shared, tmp_path):
    (folder := tmp_path / "fifa_matches").mkdir()
    [page] = (shared / "reference/fifa-api").glob("calendar_*")
    shutil.copyfile(page, folder / page.name)
    claims = read(SOURCES.fifa, tmp_path)
    rows = claims.rows
    assert told(rows.dropna(subset="home_score")) == [
        "Qatar 0-2 Ecuador of 2022-11-20",
        "England 6-2 Iran of 2022-11-21",
        "Senegal 0-2 Netherlands of 2022-11-21",
    ]
    assert (len(rows), claims.periods, len(claims.quarantine)) == (48, [], 0)
    assert rows.loc[~rows["neutral"], "home_team"].tolist() == ["Qatar"] * 3
    assert set(rows["tournament"] + " in " + rows["country"]) == {"FIFA World Cup in Qatar"}
