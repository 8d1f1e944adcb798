"""Whole weekly runs. What holds of any world is tested on the simulated one and on the real feeds.

One home for each is built once, since sampling is slow.
"""

import re
import threading
import time
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import psutil
import pytest

from pitchrank.home import Home
from pitchrank.ratings.elo import WWR, EloState
from pitchrank.reader import Rankings
from pitchrank.steps.run import open_run
from tests import worlds
from tests.commands import pitchrank, start
from tests.environments import CHECKOUT
from tests.worlds import query, value

AS_OF = date(2026, 8, 22)
SYSTEMS = ["elo", "elo_classic", "elo_wwr", "goals", "performance"]
QUERIES = [
    sql
    for page in ("README.md", "docs/cookbook.md", "docs/fifa.md")
    for sql in re.findall(r"```sql\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.DOTALL)
    if "match_disputes" not in sql  # these homes have one source
]
CUP = """
name = "Our cup"
tournament = "Friendly"
drawn = 2026-01-01
starts = 2999-01-01
ends = 2999-01-02
rounds = [{ name = "final", ties = [{ id = 1, home = "Japan", away = "Spain" }] }]
"""


def add_cup(home):
    home.tournaments.mkdir()
    (home.tournaments / "ours.toml").write_text(CUP, "utf-8")


@pytest.fixture(scope="module")
def men(shared, prefect, tmp_path_factory):
    home = Home.at(tmp_path_factory.mktemp("men"))
    worlds.add_settings(home, "catch_up_months = 2")
    add_cup(home)
    run, peak = start(home, "run", "--source", shared / "data/men", "--as-of", AS_OF), 0
    while run.poll() is None:
        peak = max(peak, psutil.Process(run.pid).memory_info().rss)
        time.sleep(0.5)
    _, log = run.communicate()
    assert run.returncode == 0, log
    assert all(re.match(r"\[ *\d+ s\] ", line) for line in log.splitlines()), log
    assert peak < 3e9, "The README asks for 4 GB, but a bad plan for one query can take 10."
    return home


@pytest.fixture(scope="module")
def women(shared, prefect, tmp_path_factory):
    home = Home.at(tmp_path_factory.mktemp("women"), "women")
    worlds.add_settings(home, "catch_up_months = 1")
    add_cup(home)
    done = pitchrank(home, "run", "--source", shared / "data/women")
    assert "release of 2022-12-09" in done.stdout and "Not comparable" in done.stdout
    return home


@pytest.fixture(params=["demo_home", "men", "women"])
def any_home(request):
    return request.getfixturevalue(request.param)


def test_every_system_ranks_the_same_members_and_gives_their_moves(any_home):
    ranked = """
        select system, list(team order by team), count(rank_change) = count(*), bool_and(is_member)
        from latest_rankings join teams using (team_id, team) group by system order by system
    """
    rows = query(any_home, ranked)
    assert len(rows[0][1]) > 15
    assert rows == [(system, rows[0][1], True, True) for system in SYSTEMS]


def test_both_fits_pass_at_the_first_attempt_and_the_filter_agrees(any_home):
    assert query(any_home, "select outcome, attempts from fits") == [("passed", 1)] * 2
    assert value(any_home, "select estimate_gap from fits where system = 'goals'") < 0.25


def test_each_table_has_the_fifa_ranks_that_were_in_force(any_home):
    joined = """
        select count(*), bool_and(ours.fifa_rank is not distinct from theirs.rank)
        from monthly_rankings as ours
        asof join (select distinct release_date from fifa_rankings) as newest
            on ours.snapshot_date >= newest.release_date
        join fifa_rankings as theirs using (release_date, team_id)
    """
    [(count, all_right)] = query(any_home, joined)
    assert count > 1000 and all_right


def test_the_last_months_movers_played_and_their_reasons_add_up(any_home):
    rankings = Rankings(any_home.root, any_home.dataset)
    movers = rankings.movers(top=2)
    assert len(movers) > 1 and movers["matches_played"].min() > 0
    for mover in movers.itertuples():
        points = rankings.why(mover.team)["points"].sum()
        assert points == pytest.approx(mover.rating_change, abs=0.01)


def unanswered(home, queries, is_answer=any):
    def has_answer(sql):
        return any(is_answer(cell is not None for cell in row) for row in query(home, sql))

    return [sql for sql in queries if not has_answer(sql)]


def test_the_documented_queries_have_whole_answers(men):
    """A run for a past date puts none of FIFA's ranks on record."""
    queries = [sql for sql in QUERIES if "fifa_chances" not in sql]
    assert len(queries) > 20 and unanswered(men, queries, is_answer=all) == []


def test_the_documented_queries_have_answers_for_women(women):
    """No ranked team played in December 2022."""
    assert unanswered(women, [sql.replace("2022-12-01", "2023-07-01") for sql in QUERIES]) == []


@pytest.mark.parametrize(
    ("name", "eve", "favourite", "outsider"),
    [
        ("euro-2024-qualifying", "2023-03-22", "Portugal", "San Marino"),
        ("afcon-2025-qualifying", "2024-09-01", "Senegal", "Eswatini"),
    ],
)
def test_a_campaign_has_sensible_chances_on_its_eve(men, name, eve, favourite, outsider):
    rankings, path = Rankings(men.root), CHECKOUT / f"tests/tournaments/files/{name}.toml"
    said, happened = (
        rankings.simulate(path, day, runs=10_000).set_index("team")["p_qualify"]
        for day in (eve, None)
    )
    assert said.sum() == pytest.approx(happened.sum())
    assert 0 < said[outsider] < 0.2 < 0.9 < said[favourite] < 1
    assert ((said - happened) ** 2).mean() < 0.7 * happened.var(ddof=0)


def test_the_documented_queries_have_answers_in_the_simulated_world(demo_home):
    """It has its own teams and dates, no tournament, and a FIFA that is seldom far off."""
    busiest = "select team, team_id from telling_matches group by all order by count(*) desc, team"
    (team, team_id), (other, _), *_ = query(demo_home, busiest)
    month = value(demo_home, "select max(month) from movers where system = 'goals'")
    own = {"Japan": team, "japan": team_id, "Morocco": team, "Mexico": other, "BRA": other}
    own |= dict.fromkeys(["1998-02-28", "2022-09-01", "2022-12-01", "2023-03-01"], month)
    named = re.compile(f"(?<=')({'|'.join(own)})(?=')")
    queries = [named.sub(lambda found: str(own[found[0]]), sql) for sql in QUERIES]
    may_be_empty = re.compile("tournament_chances|fifa_outside_interval|fifa_lasting_gaps")
    assert unanswered(demo_home, [sql for sql in queries if not may_be_empty.search(sql)]) == []


def test_the_same_files_over_http_give_the_same_tables(demo_home, tmp_path):
    home = Home.at(tmp_path)
    worlds.add_settings(home, f'teams_file = "{demo_home.folder}/simulated/teams.csv"')
    handler = partial(SimpleHTTPRequestHandler, directory=demo_home.folder / "simulated")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        worlds.run_daily(home, f"http://127.0.0.1:{server.server_port}/", None)
        server.shutdown()
    for table in ("matches", "teams", "fifa_rankings", "quarantine", "rating_changes"):
        digest = f"select count(*), bit_xor(hash(listed)) from {table} as listed"
        assert query(home, digest) == query(demo_home, digest)


def test_every_active_member_is_ranked_and_no_one_else(men):
    assert value(men, "select count(*) from matches") == 49_513
    ranked = """
        select system, count(*), count(fifa_gap), count(rank_change), bool_and(is_member)
        from monthly_rankings join teams using (team_id)
        where month = '2026-08-01' group by system order by system
    """
    assert query(men, ranked) == [(system, 210, 210, 210, True) for system in SYSTEMS]
    unranked = "select team, status from team_ratings where system = 'elo' and rank is null"
    assert {("Eritrea", "inactive"), ("Isle of Man", "non-member")} <= set(query(men, unranked))


def test_fifas_releases_are_projected_from_the_ones_before(men):
    shares = """
        select
            count(*),
            sum(reproduced_count) / sum(played_count),
            sum(exact_rank_count) / sum(team_count)
        from fifa_release_checks where release_date between '2021-05-01' and '2026-07-31'
    """
    [(releases, points, ranks)] = query(men, shares)
    assert releases == 37 and points >= 0.88 and ranks >= 0.9
    world_cup = """
        select count(*), max(abs(points - official_points)) from fifa_projections
        where release_date = '2026-07-20' and matches_played > 0
    """
    assert query(men, world_cup) == [(48, pytest.approx(0, abs=0.01))]
    lacking = "select strftime(release_date, '%Y-%m') from fifa_release_checks where lacks_matches"
    assert query(men, lacking) == [("2026-10",), ("2026-11",)]


def test_fifas_points_are_shown_with_the_shootout_that_changed_them(men):
    for team, words in (("Argentina", "3-3, won on penalties"), ("France", "3-3, lost on pen")):
        lines = pitchrank(men, "fifa", team, "--top", "999").stdout.splitlines()
        assert words in next(line for line in lines if line.startswith("2022-12-18"))


def test_elo_has_every_month_since_1993(men):
    months = "select min(month), count(distinct month) from monthly_rankings where system = 'elo'"
    assert query(men, months) == [(date(1993, 1, 1), 33 * 12 + 8)]


def test_spain_leads_the_movers_of_the_world_cups_last_month(men):
    movers = Rankings(men.root).movers(month="2026-07", top=10)
    assert movers["team"][0] == "Spain" and movers["matches_played"].min() > 0
    assert Rankings(men.root).table("elo", "2026-07-19")["team"][0] == "Spain"


def test_a_quiet_month_barely_moves_the_teams_that_did_not_play(men):
    idle = """
        select avg(abs(rating_change)) from (
            from rating_changes where system = 'goals' and month >= '2018-08-01'
            qualify sum(matches_played) over (partition by month) between 1 and 10
        ) where matches_played = 0
    """
    assert 0 < value(men, idle) < 1.2


def test_one_run_gives_the_past_with_intervals_and_the_whole_scoreboard(men):
    table = Rankings(men.root).table(date="1970-06")
    assert "Brazil" in table["team"][:2].tolist() and table["rank_low"].notna().all()
    assert value(men, "select min(month) from restated_rankings") == date(1872, 11, 1)
    first = "select system, min(month) from scoreboard where system in ('goals', 'elo') group by 1"
    assert {month for _, month in query(men, first)} == {date(2018, 8, 1)}


def test_norways_world_cup_is_told_match_by_match(men):
    reasons = Rankings(men.root).why("Norway", "2026-06", "2026-07").set_index("reason")
    own = reasons.loc[reasons["part"] == "own_matches", "points"]
    assert own.idxmax() == "Beat Brazil 2-1" and own.idxmin() == "Lost to France 1-4"
    told = pitchrank(men, "why", "Norway", "--from", "2026-06", "--to", "2026-07").stdout
    assert "Its confederation's results against the rest made it look weaker" in told


def unnamed_share(home, teams, since, until):
    """Of the sizes of these teams' parts, with a team's own matches as one."""
    rankings = Rankings(home.root, home.dataset)
    parts = [rankings.why(team, since, until).groupby("cause")["points"].sum() for team in teams]
    sizes = pd.DataFrame(parts).abs().sum()
    return sizes["remaining_matches"] / sizes.sum()


def test_little_of_a_move_is_left_unnamed(men, women):
    finalists = """
        select distinct team from team_matches
        where tournament = 'FIFA World Cup' and year(match_date) = 2026
    """
    teams = [team for (team,) in query(men, finalists)]
    assert len(teams) == 48 and unnamed_share(men, sorted(teams)[::3], "2026-06", "2026-07") < 1 / 3
    for month in ("2025-07", "2025-11", "2026-04"):
        movers = Rankings(women.root, "women").movers(month=month, top=5)["team"]
        assert unnamed_share(women, movers, month, month) < 1 / 3


def test_elo_agrees_with_eloratings(men, shared):
    theirs = pd.read_csv(shared / "reference/eloratings_2026-08-22.csv", keep_default_na=False)
    both = Rankings(men.root).table("elo").merge(theirs, left_on="team", right_on="results_name")
    assert len(both) == 210
    assert both["rating_x"].corr(both["rating_y"], method="spearman") >= 0.99


@pytest.mark.parametrize(
    ("team", "month", "code"),
    [
        ("Czechoslovakia", "1993-10-01", "TCH"),
        ("Serbia", "1998-07-01", "YUG"),
        ("Serbia", "2005-07-01", "SCG"),
        ("DR Congo", "1996-07-01", "ZAI"),
        ("Curaçao", "2008-07-01", "ANT"),
    ],
)
def test_old_teams_join_the_right_fifa_rows(men, shared, team, month, code):
    row = "select fifa_release_date::text, fifa_rank from monthly_rankings where team = $team"
    [(release, rank)] = query(
        men, f"{row} and month = $month and system = 'elo'", team=team, month=month
    )
    official = pd.read_csv(
        shared / "data/men/fifa_rankings.csv", index_col=["release_date", "code"]
    )
    assert rank == official["rank"][release, code]


def test_no_defunct_team_lingers(men):
    last = "select team, max(month) from monthly_rankings where team in $teams group by team"
    defunct = ["Czechoslovakia", "Yugoslavia", "German DR", "Yemen DPR", "Vietnam Republic"]
    ends = dict(query(men, last, teams=defunct))
    assert date(1993, 1, 1) < ends.pop("Czechoslovakia") < date(1994, 4, 1)
    assert max(ends.values()) < date(1993, 1, 1)
    japan = "select fifa_rank from ranking_at('elo', '1998-02-28') where team = 'Japan'"
    assert value(men, japan) == 9


def test_the_womens_old_release_is_not_comparable(women):
    assert query(women, "select distinct comparable from latest_rankings") == [(False,)]


def test_the_wwr_rules_carry_one_of_fifas_releases_to_that_of_a_year_later(shared, tmp_path):
    with open_run(Home.at(tmp_path, "women"), "ingest") as run:
        worlds.store(run, shared / "data/women")
        history = run.history
    points = history.releases.pivot(index="team", columns="release_date", values="points")
    start, end = points["2021-12-10"].dropna(), points["2022-12-09"]
    table = EloState(start.to_dict(), dict.fromkeys(start.index, 0))
    matches = history.before(date(2022, 12, 9)).matches
    WWR.rate(matches[matches["match_date"] >= "2021-12-10"], table)
    ours = pd.Series(table.ratings)
    assert end.corr(ours, method="spearman") > 0.995
    assert (end - ours).abs().median() < 4


def test_the_records_are_those_that_fans_know(men, women):
    his, hers = Rankings(men.root), Rankings(women.root, "women")

    def listed(rankings, kind, *columns, **options):
        return rankings.records(kind, **options)[list(columns)].astype(str).to_numpy().tolist()

    upsets = listed(his, "upsets", "period_name", "opponent_period_name", "match_date", top=5)
    assert ["United States", "England", "1950-06-29"] in upsets
    assert ["Algeria", "West Germany", "1982-06-16"] in upsets
    assert ["Italy", "37"] in listed(his, "runs", "team", "match_count", top=5)
    assert ["Hungary", "1954-06-30"] in listed(his, "peaks", "team", "peak_date", top=10)
    assert his.records("peaks")["peak_date"].min().year >= 1920
    assert "Jersey" not in {*his.records("peaks")["team"], *his.records("upsets")["opponent"]}
    assert ["Brazil", "1970-06-01"] in listed(his, "reigns", "team", "first_month", top=5)
    for kind in ("peaks", "reigns", "runs"):
        assert listed(hers, kind, "team", top=1) == [["United States"]]
