from datetime import date, timedelta

import pytest

from pitchrank.errors import RefusedError
from pitchrank.sources.download import DownloadError, OutageError
from pitchrank.sources.eloratings import Eloratings
from tests.sources.claiming import TODAY, claims_on, files_on, told
from tests.sources.server import cut_off, html_page, status

TEAMS = "NA\tNamibia\nPE\tPeru\nCL\tChile\nUS\tUnited States\tUSA\nUS_loc\tin the USA\nAB\tSaba\n"
CUPS = "F\tFriendly\nWQS\tWorld Cup and Asian Cup qualifier\nPEL\tPelican Cup\n"
TOMORROW = TODAY + timedelta(days=1)


def result(day="2019-03-22", sides="PE CL", score="2 1", cup="F", venue=""):
    return "\t".join([*day.split("-"), *sides.split(), *score.split(), cup, venue, *"0" * 7])


def fixture(day="2019-11-15", sides="PE CL", venue="PE"):
    return "\t".join([*day.split("-"), *sides.split(), "F", venue, *"0" * 16])


def text(*lines):
    return "\n".join(lines).encode()


@pytest.fixture
def site(server):
    server.routes |= {
        "/en.teams.tsv": TEAMS.encode(),
        "/en.tournaments.tsv": CUPS.encode(),
        "/2018_results.tsv": text(result("2018-05-01")),
        "/2019_results.tsv": text(result()),
        "/latest.tsv": b"",
        "/fixtures.tsv": text(fixture()),
    }
    return Eloratings(url=server.url)


@pytest.fixture
def get(server, site, tmp_path):
    def run(day=TODAY, **files):
        for name, body in files.items():
            server.routes[f"/{name.replace('year', '2019_results')}.tsv"] = body
        return claims_on(day, site, tmp_path)

    return run


def test_hosts_are_at_home_and_neutral_sides_are_in_an_order_that_hides_the_result(get):
    rows = get(
        year=text(
            result("2019-03-01", "PE NA", cup="WQS"),
            result("2019-03-02", "PE CL", venue="CL", cup="PEL"),
            result("2019-03-03", "PE CL", venue="US"),
            result("2019-03-04", "CL PE", venue="US"),
        ),
        fixtures=text(fixture("2019-11-00", "US PE", ""), fixture("2019-11-15", "CL PE")),
    ).rows[1:]
    assert told(rows) == [
        "Peru 2-1 Namibia of 2019-03-01",
        "Chile 1-2 Peru of 2019-03-02",
        "Chile 1-2 Peru of 2019-03-03",
        "Chile 2-1 Peru of 2019-03-04",
        "Peru v United States of 2019-11-01",
        "Peru v Chile of 2019-11-15",
    ]
    assert rows["neutral"].tolist() == [False, False, True, True, True, False]
    assert rows["country"].tolist() == ["Peru", "Chile", *["United States"] * 2, "", "Peru"]
    assert rows["month_only"].tolist() == [False] * 4 + [True, False]
    assert rows["tournament"].tolist()[:2] == ["FIFA World Cup qualification", "Friendly"]


def test_the_latest_results_overrule_the_years_but_for_their_oldest_day(get):
    year = text(result("2019-09-01"), result("2019-09-01", "US NA"), result("2019-09-05"))
    latest = [result("2019-09-06", score="3 0"), result("2019-09-01"), result("2009-09-03")]
    assert told(get(year=year, latest=text(*latest)).rows[:-1]) == [
        "Peru 2-1 Chile of 2009-09-03",
        "Peru 2-1 Chile of 2018-05-01",
        "Peru 2-1 Chile of 2019-09-01",
        "United States 2-1 Namibia of 2019-09-01",
        "Peru 3-0 Chile of 2019-09-06",
    ]


def test_a_withdrawn_fixture_goes_and_a_year_with_no_file_stays(get):
    earlier = get().rows
    later = get(TOMORROW, year=status(404), fixtures=text(fixture(sides="US NA")))
    assert told(earlier[~later.replaces(earlier)]) == ["Peru 2-1 Chile of 2019-03-22"]


def test_a_bad_row_is_held_back_with_its_reason(get):
    bad = {
        "wrong field count": result() + "\t0",
        "unknown team code": result(sides="PE ZZ"),
        "unknown tournament code": result(cup="ZZ"),
        "unknown venue code": result(venue="ZZ"),
        "impossible date": result("2019-02-00"),
        "score dated in the future": result("2019-12-01"),
        "team not in the registry": result(sides="AB PE"),
        "team against itself": result(sides="PE PE"),
        "score not a whole number": result(score="- 1"),
        "score above 40": result(score="41 0"),
    }
    claims = get(year=text(*bad.values(), result()))
    assert claims.quarantine.to_numpy().tolist() == [
        ["eloratings/2019_results.tsv", line, *held] for line, held in enumerate(bad.items(), 1)
    ]
    assert len(claims.rows) == 3


@pytest.mark.parametrize(
    ("reply", "kind", "message"),
    [
        (html_page, DownloadError, "sent a web page"),
        (status(403), DownloadError, "403"),
        (cut_off(text(result(), result())), OutageError, "cut off or garbled"),
        (text(result(), result())[:-12], RefusedError, "cut off in line 2"),
        (text(*[result() + "\t0"] * 3), RefusedError, "have 17 fields"),
        (text(result("2018-05-01")), RefusedError, "not those of 2019"),
        (text(*[result()] * 5001), RefusedError, "5,001 lines"),
    ],
    ids=["challenge", "forbidden", "cut body", "cut file", "more fields", "wrong year", "too long"],
)
def test_a_broken_file_ends_the_visit_and_is_not_kept(server, get, reply, kind, message):
    with pytest.raises(RefusedError, match=message) as refused:
        get(year=reply)
    assert refused.type is kind
    assert server.log[-1][0] == "/2019_results.tsv"
    assert kind is OutageError or len(server.log) == 5
    assert len(get(year=text(result())).rows) == 3


def test_a_file_whose_codes_are_mostly_unknown_is_refused(get):
    with pytest.raises(RefusedError, match=r"11 of its 11 matches .*line 1: unknown team code"):
        get(year=text(*[result(sides="PE ZZ")] * 11))


def test_the_site_is_asked_seldom_conditionally_and_by_name(server, site, tmp_path):
    def asked(day):
        server.log.clear()
        assert len(files_on(day, site, tmp_path)) == 6
        return dict(server.log)

    agents = []
    server.routes["/latest.tsv"] = [
        lambda handler: (agents.append(handler.headers["User-Agent"]), status(200)(handler)),
        b"",
    ]
    assert len(asked(TODAY)) == 6
    assert "pitchrank/" in agents[0]
    assert asked(TODAY) == {}
    again = asked(TOMORROW)
    assert (len(again), again["/2019_results.tsv"], "/2018_results.tsv" in again) == (5, 304, False)
    assert asked(TODAY + timedelta(days=31))["/2018_results.tsv"] == 304


def test_a_days_requests_are_limited_and_a_failure_is_not_hidden_by_that(server, site, tmp_path):
    site = site.model_copy(update={"requests_per_day": 2})
    server.routes["/en.teams.tsv"] = html_page
    for _ in range(4):
        with pytest.raises(DownloadError, match="sent a web page"):
            files_on(TODAY, site, tmp_path)
    assert len(server.log) == 2
    server.routes["/en.teams.tsv"] = TEAMS.encode()
    assert len(files_on(date(2019, 10, 3), site, tmp_path)) == 2
    assert len(server.log) == 4
