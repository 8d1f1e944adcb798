"""A source is one module and one registration, and its claims can be retracted."""

import csv
from datetime import date, timedelta
from typing import ClassVar

import pandas as pd
import pytest
from pydantic import HttpUrl

from pitchrank import settings
from pitchrank.reader import Rankings
from pitchrank.resources import SQL
from pitchrank.sources.catalogue import ClaimSources
from pitchrank.sources.claims import Claim, ClaimRow, ClaimSource, Reading
from pitchrank.steps.trial import try_sources
from tests import worlds
from tests.steps.test_undoing import retract
from tests.worlds import END, query, read_results, run_on, value, write_results

pytestmark = pytest.mark.lean("goals", "elo")
SILENT_FROM = date(2025, 4, 29)
LIVE = "select match_id, system, basis, made_on from scored_forecasts where record = 'live'"


class Almanac(ClaimSource):
    name: ClassVar = "almanac"
    datasets: ClassVar = ("men",)
    credit: ClassVar = "An almanac"
    pattern: ClassVar = "almanac.csv"
    most_rows: ClassVar = 1000

    url: HttpUrl = HttpUrl("http://127.0.0.1/")

    async def fetch(self, visit, dataset):
        return []

    def read(self, files, registry):
        rows = []
        for line, cells in enumerate(csv.reader(files[0].path.read_text().splitlines()), 1):
            day, home, away, scored, conceded, cup = cells[:6]
            claim = Claim(date.fromisoformat(day), home, away, int(scored), int(conceded), cup)
            rows.append(ClaimRow(claim, True, line, ",".join(cells)))
        return [Reading(files[0], rows, None)]


class Sources(ClaimSources):
    almanac: Almanac = Almanac()


class Settings(settings.Settings):
    sources: Sources = Sources()


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """The feed falls silent, and the almanac then has the next ten matches."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(settings, "Settings", Settings)
        home, source = worlds.new_home(tmp_path_factory.mktemp("almanac"))
        results = read_results(source)
        past, later = (results[(results["date"] < str(SILENT_FROM)) == x] for x in (True, False))
        write_results(source, past)
        run_on(SILENT_FROM - timedelta(days=1), home, source)
        later[:10].to_csv(source / "almanac.csv", header=False, index=False)
        run_on(END - timedelta(days=1), home, source)
        yield home, past, later


@pytest.fixture
def home(story, tmp_path):
    return worlds.copy_home(story[0], tmp_path / "home")


def test_its_matches_keep_their_ids_and_forecasts_when_the_feed_catches_up(story, home):
    _, past, later = story
    source, ids, live = home.folder / "simulated", "select match_id from matches", query(home, LIVE)
    assert value(home, "select count(*) from matches where source = 'almanac'") == 10
    assert len({match_id for match_id, *_ in live}) == 10
    before = set(query(home, ids))

    sides = {"home_team": "away_team", "home_score": "away_score"}
    late = later[:10].rename(columns=sides | {away: own for own, away in sides.items()})
    late["date"] = (pd.to_datetime(late["date"]) - pd.Timedelta(days=1)).dt.strftime("%F")
    write_results(source, pd.concat([past, late]))
    run_on(END, home, source)
    assert value(home, "select count(*) from matches where confirmed and source = 'feed'") == 10
    assert set(query(home, ids)) == before
    assert sorted(query(home, LIVE)) == sorted(live)


def test_the_tables_the_dictionary_and_sources_need_no_word_of_it(story):
    home = story[0]
    assert value(home, "select count(*) from match_claims where source = 'almanac'") == 10
    assert value(home, "select file from downloads where feed = 'almanac claims'") == "almanac.csv"
    assert value(home, "select count(*) from match_cautions where detail like '%almanac%'") == 10
    stored = Rankings(home.root).sources().to_dict("records")
    for listed in (stored, try_sources(home, str(home.folder / "simulated")).rows):
        [row] = [row for row in listed if row["source"] == "almanac"]
        assert (row["state"], row["result_count"]) == ("good", 10)
    # A list of sources in a query or in the dictionary would name this one.
    texts = [path for path in SQL.rglob("*.*") if path.parent.name != "migrations"]
    assert texts and not [path for path in texts if "eloratings" in path.read_text("utf-8")]


def test_retracting_a_run_takes_back_its_bad_download(story, home):
    later, source = story[2], home.folder / "simulated"
    tables = ["from matches order by all", "from match_claims order by all"]
    good = [query(home, table) for table in tables]
    later[5:12].assign(home_score="4").to_csv(source / "almanac.csv", header=False, index=False)
    run_on(END, home, source, accept_changes=True)
    assert value(home, "select count(*) from matches") == len(good[0]) + 2
    with worlds.on(END):
        retract(home, 3)
    assert [query(home, table) for table in tables] == good
