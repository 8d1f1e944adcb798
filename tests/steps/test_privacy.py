"""What the public gets to see, and what it must not."""

import os
import shutil

import pandas as pd
import pytest

from pitchrank.clock import today
from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.publication.public import public_text
from pitchrank.query.connection import connect
from pitchrank.query.news import news
from pitchrank.settings import load_settings
from tests import worlds
from tests.steps.stores import use_stores
from tests.worlds import query, run_daily


@pytest.mark.parametrize(
    ("public", "private"),
    [
        ("s3://open/", "s3://open/backups"),
        ("s3://open/a", "s3a://open//a/b"),
        ("gs://open", "gcs://open/b"),
        ("sftp://me:pw@host/www", "ssh://HOST:22/srv/../www/b"),
        ("public", "./public/backups"),
        ("public", "other/../public"),
        ("public", "file://{home}/public/b"),
        ("public", "link/b"),
        ("~/public", "{home}/public/b"),
        ("store/men/backups", "store"),
        ("..", "elsewhere"),
    ],
)
def test_secrets_may_not_go_where_the_public_reads(tmp_path, monkeypatch, public, private):
    home = worlds.Home.at(tmp_path)
    monkeypatch.setitem(os.environ, "HOME", str(home.folder))
    use_stores(home, public, private.format(home=home.folder))
    (home.folder / "link").symlink_to("public")
    with pytest.raises(PitchrankError, match=r"holds? secrets"):
        load_settings(home)


def test_one_datasets_backups_may_not_go_where_the_others_public_reads(tmp_path):
    home = worlds.Home.at(tmp_path)
    worlds.add_settings(home, 'publish_to = "../public"')
    worlds.add_settings(home.sibling, 'back_up_to = "../public/kept"')
    for each in (home, home.sibling):
        with pytest.raises(PitchrankError, match="women's back_up_to may not be within the men's"):
            load_settings(each)


def test_backups_may_lie_beside_the_public_folder(tmp_path):
    home = worlds.Home.at(tmp_path)
    use_stores(home, "store/public", "store/public-not")
    assert load_settings(home).back_up_to


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Refused /home/a b/results.csv: empty.", "Refused results.csv: empty."),
        ("Check /srv/men is writable and /mnt/x/y too.", "Check men is writable and y too."),
        ("Failed: https://me:pw@10.0.0.1/a/results.csv?key=1.", "Failed: results.csv."),
        ("No tcp://dask.internal:8786, and/or 1/2", "No a private address, and/or 1/2"),
        (
            "https://api.fifa.com/api/v3/fifarankings/x?token=1",
            "https://api.fifa.com/api/v3/fifarankings/x",
        ),
    ],
)
def test_paths_and_private_addresses_are_cut_to_a_file_name(text, shown):
    assert public_text(text) == shown


def test_nothing_published_names_a_local_folder(home, tmp_path):
    source = shutil.copytree(home.folder / "simulated", tmp_path / "private source")
    (source / "fifa_rankings.csv").write_text("nonsense\n")
    run_daily(home, source)
    assert "private source" in Health.read(home).faults(today())[0]
    tables = (pd.read_parquet(path) for path in home.current.glob("parquet/*"))
    texts = [table.select_dtypes("str").drop_duplicates().to_csv() for table in tables]
    texts += [path.read_text() for path in [home.report, *home.current.glob("report/data/*")]]
    assert any("fifa_rankings.csv" in text for text in texts)
    assert not any(word in text for text in texts for word in ("pytest", "private source"))


def test_the_news_has_the_largest_moves_with_their_reasons(home):
    with connect(home) as db:
        lines = news(db, 1).splitlines()
        assert news(db, 2) is None
    best = "select team from movers where system = 'goals' order by month desc, rating_change desc"
    assert lines[2].startswith(f"{query(home, best)[0][0]} +") and "(+" in lines[2]
    assert len(lines) == 8 and "(-" in lines[-1]


def test_a_relative_source_is_not_published_either(home, monkeypatch):
    monkeypatch.chdir(home.root)
    assert "missing" in worlds.run_daily(home, "men/simulated/missing").kept_back["feed"]
    worlds.write_results(
        home.folder / "simulated", worlds.read_results(home.folder / "simulated")[:-1]
    )
    worlds.run_daily(home, "men/simulated")
    assert "simulated" not in str(worlds.query(home, "from downloads, runs"))
