"""Small simulated homes, run through the steps without Prefect or Stan."""

import shutil
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from functools import partial

import pandas as pd
import time_machine

from pitchrank.home import Home
from pitchrank.query.connection import connect
from pitchrank.sources.catalogue import ClaimSources
from pitchrank.sources.feeds import FeedSettings
from pitchrank.sources.simulator import simulate
from pitchrank.steps.demo import settle

END = date(2025, 6, 30)


def small_world(seed=0, end=END):
    return simulate(seed, teams=16, years=5, matches_per_year=120, end=end)


def tiny_world():
    return simulate(teams=8, years=2, matches_per_year=100, end=END)


def new_home(root, world=None):
    """A home with a world's registry, and that world's source folder."""
    home = Home.at(root)
    return home, settle(home, world or small_world())


def copy_home(home, root):
    shutil.copytree(home.root, root, symlinks=True)
    return Home.at(root, home.dataset)


def read_results(source):
    return pd.read_csv(source / "results.csv", dtype=str, keep_default_na=False)


def write_results(source, results):
    results.to_csv(source / "results.csv", index=False)


def add_settings(home, text):
    home.folder.mkdir(parents=True, exist_ok=True)
    with home.settings.open("a", encoding="utf-8") as file:
        file.write(text + "\n")


def point_at(home, url, **limits):
    """Put every default source under one loopback address, so that no real host is asked."""
    paths = {
        "men_url": "men/",
        "women_url": "women/",
        "squads_url": "squads/",
        "fifa_archive_url": "archive.csv",
        "fifa_api_url": "api/",
        "fifa_overview_url": "overview",
    }
    assert set(paths) == {name for name in FeedSettings.model_fields if name.endswith("_url")}
    feeds = {name: f"{url}/{path}" for name, path in paths.items()} | {"retry_wait_seconds": 0}
    lines = ["[feeds]", *(f"{name} = {value!r}" for name, value in (feeds | limits).items())]
    for source in ClaimSources().of("men"):
        lines += [f"[sources.{source.name}]", f"url = '{url}/{source.name}/'"]
    add_settings(home, "\n".join(lines))


def store(run, source, accept_changes=False):
    """What `flows.ingest.take_in` does, one download after another."""
    from pitchrank.steps import ingest, sources
    from pitchrank.steps.reconcile import reconcile

    source, delivery = source and str(source), None
    ingest.prune_raw_files(run)
    if run.settings.sources.feed.enabled:
        download = partial(ingest.download_feed, run, source)
        delivery = sources.take_in_feed(run, download, accept_changes)
    for other in run.settings.sources.of(run.home.dataset):
        download = partial(sources.download_claims, run, other, source)
        sources.take_in_claims(run, other, download, accept_changes)
    if delivery := delivery if source else ingest.download_tables(run):
        ingest.store_releases(run, delivery)
        ingest.store_squads(run, delivery, accept_changes)
    reconcile(run, has_downloaded=True)


def run_daily(home, source, as_of=END, accept_changes=False):
    """What `pitchrank run --no-refit` does. Gives the finished run."""
    from pitchrank.steps.guard import guard
    from pitchrank.steps.month_ends import in_turn
    from pitchrank.steps.publish import check_and_publish
    from pitchrank.steps.restate import restate
    from pitchrank.steps.run import open_run
    from pitchrank.steps.share import share
    from pitchrank.steps.snapshot import take_snapshots

    with open_run(home, "weekly", as_of) as run:
        store(run, source, accept_changes)
        replays = restate(run, in_turn)
        guard(run, replays, accept_changes)
        take_snapshots(run, replays)
        check_and_publish(run)
        share(run)
    return run


@contextmanager
def on(day):
    """The clock at noon on that day."""
    with time_machine.travel(datetime.combine(day, time(12), UTC)):
        yield


def run_on(day, home, source, **options):
    """A daily run that really happens on that day."""
    with on(day):
        return run_daily(home, source, None, **options)


def query(home, sql, /, **values):
    with connect(home) as db:
        return db.run(sql, **values).fetchall()


def value(home, sql, /, **values):
    [(found,)] = query(home, sql, **values)
    return found
