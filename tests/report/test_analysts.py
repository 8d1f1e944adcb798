"""The published database as an analyst meets it: macros, ids and notebooks."""

from itertools import product

import duckdb
import pytest

from pitchrank.database import literal
from pitchrank.query.connection import connect
from pitchrank.reader import Rankings
from tests import worlds

CALLS = {
    "ranking_at": f"from women.ranking_at('elo', '{worlds.END}')",
    "published_at": f"from women.published_at('elo', '{worlds.END}')",
    "forecast": "from women.forecast('A', 'B')",
    "is_comparable": f"select women.is_comparable(date '{worlds.END}', date '{worlds.END}')",
}


def test_a_macro_reads_its_own_database_or_gives_the_remedy(hostile_home, women_home):
    with duckdb.connect() as both:
        for home in (hostile_home, women_home):
            both.execute(f"attach {literal(home.published)} as {home.dataset} (read_only)")
        macros = (
            "select function_name from duckdb_functions() "
            "where database_name = 'women' and schema_name = 'main'"
        )
        assert {name for (name,) in both.execute(macros).fetchall()} == {*CALLS, "spelling_key"}
        for wrong, call in product(("memory", "men"), CALLS.values()):
            with pytest.raises(duckdb.CatalogException, match=r"(?i)USE the women's database"):
                both.execute(f"use {wrong}; {call}")
        for table in ("matches", "teams", "latest_rankings", "restated_rankings", "team_matches"):
            assert both.execute(f"select distinct dataset from women.{table}").fetchall() == [
                ("women",)
            ]
        found = both.execute(f"use women; select distinct dataset {CALLS['ranking_at']}")
        assert found.fetchall() == [("women",)]


def test_every_team_named_has_an_id_and_a_match_id_fits_a_spreadsheet(hostile_home):
    with connect(hostile_home) as db:
        for row in db.rows("catalogue/objects.sql"):
            columns = set(row["column_names"] or [])
            named = columns & {"team", "opponent", "home_team", "away_team"}
            assert {f"{name}_id" for name in named} <= columns, row["name"]
        assert db.value("select max(match_id) from matches") < 10**15
        assert db.value("select count(*) = count(distinct match_id) from matches")


def test_a_notebook_can_use_duckdb_and_the_reader_at_once(hostile_home):
    with duckdb.connect(hostile_home.published, read_only=True) as own:
        table = Rankings(hostile_home.root).table("elo")
        ranked = own.sql("select team from latest_rankings where system = 'elo'").df()
    assert set(table["team"]) == set(ranked["team"])
