"""Each source is a task of its own, against a real server. None can stop another."""

import threading
from contextlib import nullcontext

import pytest

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import KeptBackError
from pitchrank.flows.ingest import ingest, take_in
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.orchestration.wiring import step
from pitchrank.sources.eloratings import FIRST_YEAR
from tests import worlds
from tests.sources import test_eloratings as site
from tests.sources import test_fifa_calendar as calendar
from tests.sources.server import html_page, serving, status
from tests.validation.feed import HEADER, history, row

FIRST_ASKED = {
    "feed": "/men/results.csv",
    "eloratings": "/eloratings/en.teams.tsv",
    "fifa": "/fifa/",
}


def routes(more=0):
    """Each source has matches that the others lack, and `more` of them."""
    today = clock.today()
    feed = [HEADER, *history(30), *[row("2020-02-02")] * more]
    results = [site.result(str(today), "PE NA"), *[site.result(str(today), "CL US")] * more]
    matches = [calendar.match(sides, str(today), (5, 0)) for sides in ("JPN GHA", "WAL IRN")]
    years = range(FIRST_YEAR, today.year)
    return {
        f"/eloratings/{year}_results.tsv": site.text(site.result(f"{year}-05-05", "US NA"))
        for year in years
    } | {
        "/men/results.csv": site.text(*feed, ""),
        "/eloratings/en.teams.tsv": site.TEAMS.encode(),
        "/eloratings/en.tournaments.tsv": site.CUPS.encode(),
        f"/eloratings/{today.year}_results.tsv": site.text(*results),
        "/eloratings/latest.tsv": b"",
        "/eloratings/fixtures.tsv": site.text(site.fixture(f"{today.year + 1}-11-15")),
        "/fifa/": calendar.page(*matches[: 1 + more]),
    }


def counts(home):
    with Database.open(home.warehouse) as db:
        return db.mapping("select source, count(*) from matches group by source")


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="module")
def first_run(prefect, server, tmp_path_factory):
    """No source is answered until all three have asked."""
    home, together = Home.at(tmp_path_factory.mktemp("sources")), threading.Barrier(3, timeout=20)
    worlds.point_at(home, server.url, attempts=1)
    server.routes = routes()

    def in_company(body):
        return lambda handler: (together.wait(), status(200, body=body)(handler))

    for path in FIRST_ASKED.values():
        server.routes[path] = [in_company(server.routes[path]), server.routes[path]]
    tasks = set()

    def noting(work, **options):
        return step(work, on_completion=[lambda task, *_: tasks.add(task.name)], **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(take_in.__globals__, "step", noting)
        ingest(str(home.root))
    return home, tasks, len(server.log)


def test_the_sources_download_side_by_side_as_tasks_of_their_own(first_run):
    home, tasks, requests = first_run
    assert counts(home).keys() == FIRST_ASKED.keys()
    assert {f"{work}_{name}" for work in ("download", "take_in") for name in FIRST_ASKED} <= tasks
    assert requests < 48


@pytest.mark.parametrize(
    ("source", "reply"),
    [
        ("feed", status(503)),
        ("eloratings", html_page),
        ("fifa", status(403)),
        ("feed", None),
        ("eloratings", None),
    ],
    ids=["feed down", "eloratings changed", "fifa refuses", "feed off", "eloratings off"],
)
def test_one_that_fails_or_is_off_keeps_what_it_gave_and_stops_no_other(
    first_run, server, tmp_path, monkeypatch, source, reply
):
    home = worlds.copy_home(first_run[0], tmp_path / "home")
    before = counts(home)
    for kept in home.raw.iterdir():  # or a source would rest until tomorrow
        kept.unlink()
    server.routes, server.log = routes(more=1), []
    if reply:
        server.routes[FIRST_ASKED[source]] = reply
    else:
        monkeypatch.setenv(f"PITCHRANK_SOURCES__{source.upper()}__ENABLED", "false")
    with pytest.raises(KeptBackError) if reply and source == "feed" else nullcontext():
        ingest(str(home.root))
    if source == "eloratings" and not reply:
        assert counts(home).keys() == {"feed", "fifa"}
        with Database.open(home.warehouse) as db:
            assert db.value("select count(*) from claims where source = 'eloratings'")
    else:
        assert counts(home) == {name: count + (name != source) for name, count in before.items()}
    assert (FIRST_ASKED[source] in {path.partition("?")[0] for path, _ in server.log}) == bool(
        reply
    )
    failing = [each["source"] for each in Health.read(home).sources if each["problem"]]
    assert failing == [source] * bool(reply)
