"""The commands that touch the stores, without Prefect, and what a folder store holds."""

import json

import duckdb

from pitchrank.publication.stores.public import CHANGING
from pitchrank.steps import restore as finding
from pitchrank.steps.month_ends import in_turn
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.restate import restate
from pitchrank.steps.retract import retract_runs
from pitchrank.steps.run import open_run
from pitchrank.steps.share import share
from pitchrank.warehouse.contents import file_hash
from tests.worlds import query

NO_EDITS = "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral,action\n"


def use_stores(home, public, private):
    home.folder.mkdir(parents=True, exist_ok=True)
    rest = home.settings.read_text() if home.settings.exists() else ""
    home.settings.write_text(f'publish_to = "{public}"\nback_up_to = "{private}"\n{rest}')


def publish(run, take_over=False, sending=True):
    restate(run, in_turn)
    check_and_publish(run)
    share(run, take_over, sending=sending)


def restore(home, name, url=None, take_over=False):
    with (
        finding.found(home, name, url and str(url)) as backup,
        open_run(home, "restore", restoring=backup, keeps_date=True) as run,
    ):
        publish(run, take_over, sending=take_over)
    return run


def take_over(home):
    with open_run(home, "publish", keeps_date=True) as run:
        publish(run, take_over=True)
    return run


def retract(home, run_id):
    with open_run(home, "retract", keeps_date=True) as run:
        retract_runs(run, [run_id], "")
        publish(run)
    return run


def hashes(folder):
    return {path: file_hash(path) for path in folder.rglob("*") if path.is_file()}


def served(public):
    """The folder of the publication in force on a store."""
    return public / "men" / json.loads((public / "men" / "current.json").read_text())["folder"]


def assert_whole(public):
    """The store's publication is as it was sent, and its page leads to a report."""
    folder, pointer = served(public), json.loads((public / "men" / "current.json").read_text())
    assert {name: file_hash(folder / name) for name in pointer["sha256"]} == pointer["sha256"]
    assert all((folder / name).exists() for name in CHANGING)


def assert_serves(public, home):
    assert_whole(public)
    folder = served(public)
    for name in ("latest_rankings", "ranking_snapshots", "matches"):
        rows = f"from read_parquet('{folder}/parquet/{name}.parquet') order by all"
        assert duckdb.sql(rows).fetchall() == query(home, f"from {name} order by all") != []
    page = (public / "men" / "index.html").read_text()
    assert f'"publications/{folder.name}/report/static/' in page
