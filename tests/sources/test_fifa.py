import hashlib
import json
import re
from datetime import UTC, datetime

import pandas as pd
import pytest

from pitchrank.registry import load_registry
from pitchrank.sources.feeds import fetch_tables
from pitchrank.validation.releases import review_releases
from tests.sources.server import html_page, status

NOW = datetime(2027, 1, 1, tzinfo=UTC)
ARCHIVE = b"CountryCode,Rank,TotalPoints,PubDate\n"
SCHEDULE = "/api/rankingschedules/all"
RELEASE = "/api/rankings/rankingsbyschedule"
CODES = load_registry("men").spells.query("member and end_date.isna()")["fifa_code"].tolist()


def schedule(**days):
    rows = [
        {
            "IdRankingSchedule": key,
            "RankingApproved": True,
            "PublicationDateUTC": f"{day}T09:00:00Z",
        }
        for key, day in days.items()
    ]
    placeholders = [
        {"IdRankingSchedule": "FRS_next", "RankingApproved": True, "PublicationDateUTC": None},
        {
            "IdRankingSchedule": "FRS_x",
            "RankingApproved": False,
            "PublicationDateUTC": "2026-12-30",
        },
    ]
    return json.dumps({"Results": placeholders + rows}).encode()


def release(teams=211):
    rows = [
        {"IdCountry": code, "Rank": rank, "TotalPoints": 2000.125 - rank}
        for rank, code in enumerate(CODES[:teams], 1)
    ]
    return json.dumps({"Results": rows}).encode()


@pytest.fixture
def get(server, tmp_path):
    server.routes = {
        "/archive.csv": ARCHIVE,
        SCHEDULE: schedule(FRS_20261007="2026-11-18", FRS_20260401="2026-06-11"),
        RELEASE: release(),
    }
    settings = server.settings(fifa_archive_sha256=hashlib.sha256(ARCHIVE).hexdigest())
    return lambda dataset="men": fetch_tables(dataset, settings, tmp_path)


def test_the_archive_and_each_newer_release_are_fetched_once(server, get):
    first = get()
    assert [file.name for file in first.fifa] == [
        "fifa_archive.csv",
        "fifa_release_2026-11-18.json",
    ]
    assert first.fifa_problem is None
    server.log.clear()
    assert get() == first
    assert [(path.partition("?")[0], code) for path, code in server.log if code != 404] == [
        (SCHEDULE, 304),
    ]


def test_a_release_takes_its_date_from_the_schedule(get):
    rows = review_releases(get().fifa[1:], load_registry("men"), now=NOW).rows
    assert len(rows) == 211
    assert rows.iloc[0].tolist() == [pd.Timestamp("2026-11-18"), "Afghanistan", "AFG", 1, 1999.125]


@pytest.mark.parametrize(
    ("path", "reply", "problem"),
    [
        ("/archive.csv", b"another file", "pinned hash"),
        ("/archive.csv", status(404), "404"),
        (SCHEDULE, status(403), "403"),
        (SCHEDULE, html_page, "not in the known form"),
        (SCHEDULE, schedule(), "lists no release"),
        (RELEASE, release(0), "only 0 teams"),
        (RELEASE, release(50), "only 50 teams"),
        (RELEASE, b'{"Message": "no"}', "not in the known form"),
        (RELEASE, b"[1]", "not in the known form"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fifa_failure_spares_the_rest_and_heals(server, get, path, reply, problem):
    server.routes[path] = [reply, server.routes[path]]
    delivery = get()
    assert problem in delivery.fifa_problem
    assert len(delivery.fifa) == 1
    healed = get()
    assert (healed.fifa_problem, len(healed.fifa)) == (None, 2)


def overview(handler):
    """The older address: it wants a browser's kind of agent, and an id that holds a date."""
    items = [{"countryCode": c, "rank": r, "totalPoints": 900} for r, c in enumerate(CODES[:99], 1)]
    body = json.dumps({"rankings": [{"rankingItem": item} for item in items]}).encode()
    agent = handler.headers["User-Agent"]
    if not (agent.startswith("Mozilla/5.0") and "pitchrank/" in agent):
        return status(403)(handler)
    is_known = re.search(r"dateId=ranking_\d{8}$", handler.path)
    return (status(200, body=body) if is_known else status(404))(handler)


def test_the_womens_older_releases_come_from_the_other_address(server, get):
    server.routes[SCHEDULE] = schedule(FRS_a="2026-04-21", FRS_b="2025-12-11")
    server.routes["/overview"] = status(403)
    blocked = get("women")
    assert len(blocked.fifa) == 2
    assert "short: 2 of its 94" in blocked.fifa_problem and "403" in blocked.fifa_problem
    assert sum(path.startswith("/overview") for path, _ in server.log) == 1
    assert any("gender=2" in path for path, _ in server.log)

    server.routes["/overview"] = overview
    whole = get("women")
    assert (len(whole.fifa), whole.fifa_problem) == (94, None)
    ends = review_releases(whole.fifa[-2:], load_registry("women"), now=NOW).rows
    assert ends["release_date"].dt.strftime("%F").iloc[0] == "2003-07-16"

    server.routes[SCHEDULE] = schedule(FRS_a="2026-04-21")
    assert "no release between 2025-08-07 and 2026-04-21" in get("women").fifa_problem
    server.routes[SCHEDULE] = status(403)
    assert len(get("women").fifa) == 92


def test_every_one_of_the_womens_real_ids_is_asked_for(server, get, shared):
    [listed] = (shared / "reference/fifa-api").glob("women_release_ids_*.json")
    days = {row["id"]: row["date"] for row in json.loads(listed.read_bytes())}
    newer = {key: day for key, day in days.items() if key.startswith("FRS_")}
    server.routes |= {SCHEDULE: schedule(**newer), "/overview": overview}
    delivery = get("women")
    assert (len(delivery.fifa), delivery.fifa_problem) == (len(days), None)
    asked = " ".join(path for path, code in server.log if code == 200)
    assert [key for key in days if key not in asked] == []


def test_the_real_archive_and_replies_agree_with_the_corrected_table(server, shared, tmp_path):
    reference = shared / "reference"
    replies = sorted((reference / "fifa-api").glob("rankings*2026*.json"), reverse=True)
    server.add_folder(shared / "data" / "men", "/men")
    server.routes |= {
        "/archive.csv": (reference / "fifa_archive.csv").read_bytes(),
        SCHEDULE: schedule(FRS_a="2026-06-13", FRS_b="2026-06-12"),
        RELEASE: [reply.read_bytes() for reply in replies],
    }
    delivery = fetch_tables("men", server.settings(), tmp_path)
    releases = review_releases(delivery.fifa, load_registry("men"), now=NOW)
    assert (delivery.fifa_problem, releases.problem, len(releases.quarantine)) == (None, None, 0)

    # The replies are of releases that the archive has, so they were served under later dates.
    really = {"2026-06-13": "2026-06-11", "2026-06-12": "2026-04-01"}
    days = releases.rows["release_date"].dt.strftime("%F").replace(really)
    rows = releases.rows.assign(release_date=days)
    corrected = pd.read_csv(shared / "data/men/fifa_rankings.csv")
    corrected = corrected.rename(columns={"code": "fifa_code"})
    both = rows.merge(corrected, on=["release_date", "fifa_code"])
    # The corrected table lacks Serbia in December 2005.
    assert len(both) + 1 == len(rows) > 70_000
    assert (both["rank_x"] == both["rank_y"]).all()
    assert (both["points_x"] - both["points_y"]).abs().max() < 1
