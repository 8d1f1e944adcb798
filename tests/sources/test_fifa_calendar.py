import json
from datetime import date, timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest

from pitchrank.errors import RefusedError
from pitchrank.sources import raw
from pitchrank.sources.download import DownloadError, OutageError
from pitchrank.sources.fifa_calendar import MOST_PAGES, FifaCalendar, weeks_wanted
from tests.sources.claiming import TODAY, claims_on, files_on, told
from tests.sources.server import cut_off, html_page, status

# What is asked for the week of TODAY, a day early.
THIS_WEEK = "2019-09-29"
TOMORROW = TODAY + timedelta(days=1)


def match(sides="PER CHI", day="2019-10-01", score=(2, 1), state=0, venue="PER", **kind):
    kind = {"TeamType": 1, "AgeType": 7, "FootballType": 0, "Gender": 1} | kind
    home, away = (None if code == "?" else {"IdCountry": code, **kind} for code in sides.split())
    return {
        "CompetitionName": [{"Description": "FIFA World Cup™ Qualifiers"}],
        "LocalDate": f"{day}T21:00:00Z",
        "Home": home,
        "Away": away,
        "HomeTeamScore": score[0],
        "AwayTeamScore": score[1],
        "MatchStatus": state,
        "Stadium": venue and {"IdCountry": venue, "CityName": [{"Description": "Lima"}]},
    }


CLUBS = match(TeamType=0)


def page(*matches, then=None):
    token = then and f"token {then}"
    reply = {"Results": matches, "ContinuationHash": then, "ContinuationToken": token}
    return json.dumps(reply).encode()


@pytest.fixture
def pages(server):
    """Replies by the first day asked and the continuation hash, which needs its token."""
    replies = {}

    def answer(handler):
        query = dict(parse_qsl(urlsplit(handler.path).query))
        digest = query.get("continuationhash")
        reply = replies.get((query["from"][:10], digest), page(CLUBS))
        if handler.headers["x-mdp-continuation-token"] != (digest and f"token {digest}"):
            reply = status(400)
        (status(200, body=reply) if isinstance(reply, bytes) else reply)(handler)

    server.routes["/calendar"] = answer
    return replies


@pytest.fixture
def calendar(server, pages):
    return FifaCalendar(url=f"{server.url}/calendar")


@pytest.fixture
def get(calendar, pages, tmp_path):
    def run(first, day=TODAY, dataset="men", **by_hash):
        pages.update({(THIS_WEEK, key): body for key, body in {None: first, **by_hash}.items()})
        return claims_on(day, calendar, tmp_path, dataset)

    return run


def test_only_finished_matches_of_senior_national_sides_have_scores(get):
    reply = page(
        match(),
        match("BRA ARG", state=3),
        match("BOL ECU", score=(None, None)),
        match("COL VEN", score=(0, 0), state=12),
        match("URU PAR", "2019-10-05", (None, None), state=1),
        match("MEX CAN", state=4),
        match("MEX ?", state=1),
        match("ESP FRA", TeamType=0),
        match("ESP FRA", AgeType=4),
        match("ESP FRA", FootballType=1),
        match("USA JPN", Gender=2),
        match("ITA GER", "2019-09-29"),
    )
    claims = get(reply)
    assert told(claims.rows) == [
        "Bolivia v Ecuador of 2019-10-01",
        "Brazil v Argentina of 2019-10-01",
        "Colombia v Venezuela of 2019-10-01",
        "Peru 2-1 Chile of 2019-10-01",
        "Uruguay v Paraguay of 2019-10-05",
    ]
    assert claims.quarantine.empty
    assert told(get(reply, TOMORROW, "women").rows) == ["United States 2-1 Japan of 2019-10-01"]


def test_the_host_is_at_home_and_the_shootout_keeps_its_winner(get):
    penalties = {"HomeTeamPenaltyScore": 5, "AwayTeamPenaltyScore": 4}
    rows = get(page(match("CHI PER") | penalties, match("URU GLP", venue=None))).rows
    assert told(rows) == ["Peru 1-2 Chile of 2019-10-01", "Uruguay 2-1 Guadeloupe of 2019-10-01"]
    details = rows[["tournament", "city", "country", "neutral", "shootout_winner"]].fillna("")
    assert details.to_numpy().tolist() == [
        ["FIFA World Cup qualification", "Lima", "Peru", False, "Chile"],
        ["FIFA World Cup qualification", "", "", True, ""],
    ]


def test_an_unknown_code_is_held_back(get):
    claims = get(page(match(), match("PER ZZZ"), match(score=(1.5, 0))))
    assert len(claims.rows) == 1
    assert claims.quarantine[["line", "reason"]].to_numpy().tolist() == [
        [2, "team not in the registry"],
        [3, "score not a whole number"],
    ]
    assert "ZZZ" in claims.quarantine["raw_text"][0]


def test_a_whole_week_withdraws_what_it_lacks_and_older_claims_stay(get, calendar, tmp_path):
    coming = match("BRA ARG", "2019-10-05", state=1)
    earlier = get(page(match(), then="a"), a=page(coming)).rows
    assert len(earlier) == 2
    assert get(page(match()), TOMORROW).replaces(earlier).all()
    assert not claims_on(date(2020, 3, 1), calendar, tmp_path).replaces(earlier).any()


def test_a_repeated_hash_ends_the_paging_and_withdraws_nothing(server, get):
    earlier = get(page(match(state=3), match("BRA ARG"))).rows
    server.log.clear()
    later = get(page(match(), then="a"), TOMORROW, a=page(match("BOL ECU"), then="a"))
    assert sum(THIS_WEEK in path.partition("&")[0] for path, _ in server.log) == 2
    assert len(later.rows) == 2
    assert told(earlier[later.replaces(earlier)]) == ["Peru v Chile of 2019-10-01"]


def test_endless_paging_stops_and_the_rest_is_caught_up_on_later_days(
    server, pages, calendar, tmp_path
):
    pages |= {(THIS_WEEK, str(n) if n else None): page(CLUBS, then=str(n + 1)) for n in range(99)}
    counts = []
    for day in (TODAY, TODAY, TOMORROW, TOMORROW + timedelta(days=1)):
        files = files_on(day, calendar, tmp_path)
        counts.append(len(server.log))
    assert counts[:3] == [12, 12, 24]
    assert len(files) == MOST_PAGES + len(weeks_wanted(TODAY, "men")) - 1


@pytest.mark.parametrize(
    ("reply", "kind", "message"),
    [
        (html_page, DownloadError, "sent a web page"),
        (cut_off(page(match())), OutageError, "cut off or garbled"),
        (page(match())[:-30], RefusedError, "is cut off"),
        (b'{"Error": "no"}', RefusedError, "not in the known form"),
        (page(match()).replace(b"AgeType", b"Age"), RefusedError, "not in the known form"),
    ],
    ids=["challenge", "cut body", "cut file", "error", "renamed field"],
)
def test_a_broken_page_ends_the_visit_and_is_not_kept(server, get, reply, kind, message):
    with pytest.raises(RefusedError, match=message) as refused:
        get(page(CLUBS, then="a"), a=reply)
    assert refused.type is kind
    assert kind is OutageError or len(server.log) == 2
    assert len(get(page(CLUBS, then="a"), a=page(match())).rows) == 1


def test_fixtures_are_asked_for_only_in_the_next_windows():
    ahead = [(f"{a:%m-%d}", f"{b:%m-%d}") for a, b in weeks_wanted(TODAY, "men") if a > TODAY]
    assert ahead == [("10-07", "10-13"), ("10-14", "10-15"), ("11-11", "11-17"), ("11-18", "11-19")]


def test_settled_weeks_rest_and_old_pages_do_not_pile_up(server, pages, calendar, tmp_path):
    files_on(TODAY, calendar, tmp_path)
    server.log.clear()
    assert len(files_on(TOMORROW, calendar, tmp_path)) == 11
    assert len(server.log) == 2

    for week in range(30):
        raw.store(tmp_path, f"fifa_matches/2019-01-01_2019-01-{week:02}_1.json", "", b"%d" % week)
    raw.prune(tmp_path, set())
    assert len(list(tmp_path.glob("*.json"))) == raw.VERSIONS_KEPT
