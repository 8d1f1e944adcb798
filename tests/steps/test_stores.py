"""A store keeps others' files, belongs to one line of history, and is mended when damaged."""

import os
import shutil
from contextlib import nullcontext, suppress
from datetime import date
from functools import partial
from types import SimpleNamespace

import pytest

from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.orchestration import wiring
from pitchrank.steps import restore as finding
from pitchrank.steps.run import open_run
from pitchrank.steps.share import share
from pitchrank.warehouse import backups
from tests import worlds
from tests.commands import invoke
from tests.steps.kills import Killed, interrupted
from tests.steps.stores import (
    NO_EDITS,
    assert_serves,
    assert_whole,
    hashes,
    publish,
    restore,
    served,
    take_over,
    use_stores,
)
from tests.worlds import query

pytestmark = pytest.mark.lean("elo", files=True)
SNAPSHOTS = "select distinct snapshot_date from snapshots where kind = 'published' order by all"


def after(months):
    """A run in a later month has a new snapshot to publish."""
    return date(2025, 6 + months, 1)


def copy_of(folder, tmp_path):
    """A home, and beside it the stores that its settings name. Any home in `root` reaches them."""
    root = shutil.copytree(folder, tmp_path / "site", symlinks=True)
    stores, home = root / "stores", Home.at(root / "production")

    def run(where, month):
        return worlds.run_daily(where, home.folder / "simulated", after(month))

    return SimpleNamespace(
        root=root,
        home=home,
        scratch=Home.at(root / "scratch"),
        stores=stores,
        public=stores / "public",
        private=stores / "private",
        run=run,
    )


@pytest.fixture(scope="module")
def first_site(original, tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    home = worlds.copy_home(original, root / "production")
    use_stores(home, "../../stores/public", "../../stores/private")
    for day in (worlds.END, after(1)):
        worlds.run_daily(home, home.folder / "simulated", day)
    return root


@pytest.fixture
def site(first_site, tmp_path):
    return copy_of(first_site, tmp_path)


def problems(home):
    return " ".join(Health.read(home).problems)


def stored(site):
    return finding.listed(site.home, str(site.private))


def assert_is_kept_out(site, home, month=None):
    """The home has something to send: a month's ranking or, more cheaply, changed settings."""
    before = hashes(site.stores)
    if month:
        assert site.run(home, month).is_kept_out
    else:
        worlds.add_settings(home, "# A change")
        with open_run(home, "publish", keeps_date=True) as run:
            share(run)
    assert "--take-over" in problems(home) and hashes(site.stores) == before


def assert_carries_on(site, home, month=5):
    site.run(home, month)
    assert problems(home) == ""
    assert_serves(site.public, home)


def assert_is_backed_up(site, name):
    with finding.found(site.scratch, "latest", str(site.private)) as backup:
        assert (backup / name).read_text() == (site.home.folder / name).read_text()


def test_files_that_we_did_not_write_outlast_all_thinning(site, monkeypatch):
    monkeypatch.setattr(backups, "NEWEST_KEPT", 1)
    thinned = [served(site.public), site.private / "men/backups" / stored(site)[0]]
    thinned.append(backups.listed(site.home)[0])
    theirs = [folder / "notes.txt" for folder in thinned]
    theirs += [
        site.public / "men/publications/papers/a.pdf",
        site.public / "men/index.html.partial",
        site.private / "men/backups/2020-01-01T000000.000000/mine.txt",
        site.home.backups / "mine.partial/a.txt",
        site.home.backups / "fetched.partial/a.txt",
        site.home.backups / "warehouse.duckdb",
    ]
    for path in theirs:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    assert_carries_on(site, site.home, 2)
    restore(site.home, "latest", site.private)
    assert_carries_on(site, site.home, 3)
    assert [path.read_text() for path in theirs] == ["mine"] * len(theirs)
    assert [list(folder.iterdir()) for folder in thinned] == [[path] for path in theirs[:3]]


@pytest.mark.parametrize(
    "name", ["public/men/index.html", "public/men/current.json", "private/men/latest.json"]
)
def test_a_file_in_the_way_is_named_and_never_replaced(site, name):
    path = site.stores / name
    path.write_text('{"folder": "../..", "sha256": {}}')
    before = hashes(path.parent / "backups"), path.read_text()
    take_over(site.home)
    assert path.name in problems(site.home)
    assert (hashes(path.parent / "backups"), path.read_text()) == before
    path.unlink()
    assert_carries_on(site, site.home, 1)


def test_a_practice_restore_of_an_old_backup_writes_nothing_then_or_later(site):
    before = hashes(site.stores)
    restore(site.scratch, stored(site)[0], site.private)
    assert "--take-over" in problems(site.scratch) and hashes(site.stores) == before
    assert_is_kept_out(site, site.scratch)
    assert_carries_on(site, site.home, 1)


def test_a_practice_home_posts_no_restore_and_no_ranking_to_the_webhook(site, monkeypatch):
    posted = []
    monkeypatch.setattr(wiring, "notify_for", lambda _, outcome, __: posted.append(outcome))
    monkeypatch.setattr(wiring, "announce", lambda *_: posted.append("new ranking"))
    monkeypatch.setattr(wiring, "leave_artifacts", lambda *_: None)
    monkeypatch.setitem(os.environ, "PITCHRANK_ANNOUNCE_RANKINGS", "true")
    reported = partial(wiring.reported_run, root=site.scratch.root, dataset="men", keeps_date=True)
    older = backups.listed(site.home)[-2]
    with pytest.raises(PitchrankError), reported("restore", restoring=older):
        raise PitchrankError("It broke.")
    with reported("restore", restoring=older) as run:
        publish(run, sending=False)
    assert run.problems() and posted == []
    with reported("publish") as run:
        publish(run)
    assert posted == ["degraded"]


def test_a_practice_restore_of_the_latest_leaves_the_stores_to_production(site):
    before = hashes(site.stores)
    restore(site.scratch, "latest", site.private)
    assert problems(site.scratch) == "" and hashes(site.stores) == before
    assert_carries_on(site, site.home)
    assert_is_kept_out(site, site.scratch)


def test_a_replacement_that_runs_first_is_kept_out_until_it_restores(site):
    new, _ = worlds.new_home(site.root / "replacement")
    use_stores(new, site.public, site.private)
    assert_is_kept_out(site, new, 6)
    restore(new, "latest", site.private)
    assert_carries_on(site, new)
    assert query(new, SNAPSHOTS) == [*query(site.home, SNAPSHOTS), (after(5),)]


def test_a_copy_that_has_diverged_is_kept_out_though_its_runs_have_the_same_numbers(site):
    copy = worlds.copy_home(site.home, site.root / "copy")
    assert_carries_on(site, site.home, 6)
    assert_is_kept_out(site, copy, 6)


def test_taking_over_is_asked_for_and_keeps_the_other_historys_backups(prefect, site, monkeypatch):
    other, newest = worlds.copy_home(site.home, site.root / "other"), stored(site)[-1]
    older = stored(site)[0]
    assert "--take-over" in invoke(site.home, "restore", older).stdout
    assert newest in invoke(site.home, "publish", "--take-over").stdout
    assert_serves(site.public, site.home)
    assert_is_kept_out(site, other)

    monkeypatch.setattr(backups, "NEWEST_KEPT", 1)
    worlds.add_settings(site.home, "# Another change")
    take_over(site.home)
    assert newest in stored(site)
    restore(site.scratch, "latest", site.private)
    assert query(site.scratch, SNAPSHOTS) == query(site.home, SNAPSHOTS)


def test_each_run_may_start_from_an_empty_machine(site, sent):
    for machine, month in enumerate((2, 2, 3)):
        home = Home.at(site.root / f"machine {machine}")
        restore(home, "latest", site.private)
        sent.clear()
        assert_carries_on(site, home, month)
        assert (sum(sent.values()) < 200_000) == (machine == 1)
    assert len(query(home, SNAPSHOTS)) == 4


def test_an_upload_killed_at_any_stage_shows_no_half_and_is_made_good(site):
    def is_a_stage(path):
        return "/report/" not in path and "/parquet/" not in path

    has_ended, point = False, 0
    while not has_ended:
        point += 1
        with open_run(site.home, "publish", keeps_date=True) as run:
            os.utime(served(site.public) / "parquet/matches.parquet")  # so that it is sent again
            with suppress(Killed), interrupted(site.stores, point, Killed, is_a_stage):
                share(run, take_over=True)
                has_ended = True
            assert_whole(site.public)
            assert_is_backed_up(site, "settings.toml")
            share(run)
        assert problems(site.home) == ""
        assert_serves(site.public, site.home)
    assert point > 15 and len(list(site.public.glob("men/publications/*/contents.json"))) == 2


def test_a_run_with_nothing_new_sends_only_its_health(site, sent):
    site.run(site.home, 1)
    kept = backups.listed(site.home)
    sent.clear()
    run = site.run(site.home, 1)
    assert sum(sent.values()) < 200_000 and backups.listed(site.home) == kept
    assert f'"run_id":{run.run_id},' in (served(site.public) / "report/data/health.js").read_text()


@pytest.mark.parametrize("name", ["settings.toml", "edits.csv"])
def test_a_change_to_the_users_files_alone_is_backed_up(site, name):
    with (site.home.folder / name).open("a") as file:
        file.write("# A note\n" if name == "settings.toml" else NO_EDITS)
    site.run(site.home, 1)
    assert_is_backed_up(site, name)


@pytest.mark.parametrize("damage", ["cut", "altered", "deleted"])
def test_damage_is_mended_by_the_next_run_even_with_nothing_new(site, damage):
    site.run(site.home, 1)
    latest = stored(site)[-1]
    for path in (
        served(site.public) / "parquet/matches.parquet",
        site.private / "men/backups" / latest / "settings.toml",
        backups.listed(site.home)[-1] / "settings.toml",
    ):
        size = path.stat().st_size
        path.unlink()
        if damage != "deleted":
            path.write_bytes(b"#" * (size if damage == "altered" else 10))
    with pytest.raises(PitchrankError, match="damaged"):
        restore(site.scratch, latest, site.private)
    assert_carries_on(site, site.home, 1)
    assert_is_backed_up(site, "settings.toml")


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("simulated/results.csv", "The last download was refused"),
        ("private/warehouse.duckdb", "The last run failed: The warehouse"),
        ("settings.toml", "The last run failed: Bad settings"),
    ],
)
def test_the_uploaded_report_hears_of_a_failed_run(site, name, fault):
    path = site.home.folder / name
    path.write_text("nonsense = 1\n" + (path.read_text() if name == "settings.toml" else ""))
    with pytest.raises(PitchrankError) if "failed" in fault else nullcontext():
        site.run(site.home, 2)
    health = (served(site.public) / "report/data/health.js").read_text()
    assert fault in health and str(site.root) not in health
