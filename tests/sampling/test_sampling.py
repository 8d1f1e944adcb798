import logging
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import psutil
import pytest

from pitchrank.ratings.performance import Performance
from pitchrank.sampling.cache import cache_folder
from pitchrank.sampling.cmdstan import cores
from pitchrank.sampling.nuts import Effort, SamplerSettings, sample
from tests.ratings.histories import simulated_history
from tests.sampling.processes import descendant, python, survivors

SYSTEM = Performance()
HISTORY = simulated_history(teams=24)
ENDLESS = SamplerSettings(warmup=10**7, attempts=1)


@pytest.fixture(scope="module", autouse=True)
def compiled():
    SYSTEM.prepare()


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """A cache that shares the compiled programs, but whose scratch folder is this test's."""
    for name in ("toolchains", "programs"):
        (tmp_path / name).symlink_to(cache_folder(name))
    monkeypatch.setenv("PITCHRANK_CACHE", str(tmp_path))
    return tmp_path


def left_in(cache):
    return list((cache / "scratch").glob("*/"))


def test_a_fit_is_reproducible_quiet_and_leaves_no_files(own_cache, capfd, caplog):
    caplog.set_level(logging.DEBUG, "cmdstanpy")
    settings = SamplerSettings(draws=300, max_rhat=1.1, min_ess=50)
    first, again = (SYSTEM.sample(HISTORY, [], settings) for _ in range(2))
    other = SYSTEM.sample(HISTORY, [], settings.model_copy(update={"seed": 7, "chains": 3}))
    np.testing.assert_array_equal(first.draws, again.draws)
    assert not np.array_equal(first.draws[:300], first.draws[300:])
    assert not np.array_equal(first.draws[:300], other.draws[:300])
    assert other.draws.shape == (900, 24)
    assert capfd.readouterr() == ("", "")
    assert [record for record in caplog.records if not record.name.startswith("pitchrank")] == []
    assert left_in(own_cache) == []


def test_poor_mixing_is_retried_with_longer_chains():
    fit = SYSTEM.sample(HISTORY, [], SamplerSettings(draws=60, max_rhat=1.5, attempts=5))
    assert fit.attempts > 1
    assert fit.min_ess >= 400
    assert len(fit.draws) == 2 * 60 * 2 ** (fit.attempts - 1)


def test_paths_that_are_too_short_to_mix_are_retried_in_full():
    problem = replace(SYSTEM.problem(HISTORY), effort=Effort(warmup=150, draws=500, depth=1))
    fit = sample(SYSTEM.program, problem, [], SamplerSettings(max_rhat=1.05))
    assert (fit.attempts, fit.failure) == (2, None)


def test_divergences_alone_fail_a_fit_and_are_retried_with_smaller_steps():
    reckless = {"draws": 200, "adapt_delta": 0.1, "max_rhat": 1e20, "min_ess": 0}
    failed = SYSTEM.sample(HISTORY, [], SamplerSettings(attempts=1, **reckless))
    assert failed.draws is None
    assert failed.failure == f"{failed.divergences} of the transitions diverged"
    retried = SYSTEM.sample(HISTORY, [], SamplerSettings(**reckless))
    assert retried.attempts > 1
    assert (retried.divergences, len(retried.draws)) == (0, 400)


def test_a_program_that_whitens_itself_can_skip_adapting_the_metric():
    effort = Effort(warmup=50, draws=1000, step_size=0.2)
    problem = replace(SYSTEM.problem(HISTORY), effort=effort)
    fit = sample(SYSTEM.program, problem, [], SamplerSettings())
    assert (fit.attempts, fit.failure) == (1, None)


def test_a_fit_that_never_passes_has_no_draws():
    fit = SYSTEM.sample(HISTORY, [], SamplerSettings(draws=10, attempts=2))
    assert (fit.draws, fit.attempts) == (None, 2)
    assert "R-hat" in fit.failure
    assert "bulk ESS" in fit.failure


def test_only_ranked_teams_are_diagnosed():
    settings = SamplerSettings(draws=100, max_rhat=2, min_ess=0)
    everyone = SYSTEM.sample(HISTORY, [], settings)
    some = SYSTEM.sample(HISTORY, {everyone.draws.columns[0], "Not playing"}, settings)
    assert some.max_rhat < everyone.max_rhat
    assert some.min_ess > everyone.min_ess


def test_a_time_out_is_a_failed_attempt(own_cache):
    settings = SamplerSettings(warmup=10**7, attempts=2, timeout_seconds=0.2)
    fit = SYSTEM.sample(HISTORY, [], settings)
    assert (fit.draws, fit.attempts, fit.failure) == (None, 2, "a chain ran out of time")
    assert left_in(own_cache) == []


def test_a_crashed_chain_is_a_failed_attempt_and_ends_the_others(own_cache):
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(SYSTEM.sample, HISTORY, [], ENDLESS)
        descendant(psutil.Process(), "id=2" if cores() > 1 else "id=1").kill()
        fit = running.result(timeout=60)
    assert fit.draws is None
    assert fit.failure.startswith("a chain crashed")
    assert fit.failure.endswith("exit status -9")
    assert left_in(own_cache) == []


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGINT])
def test_no_sampler_outlives_its_run_and_the_next_run_sweeps_its_files(own_cache, end):
    script = "from tests.sampling.test_sampling import *; SYSTEM.sample(HISTORY, [], ENDLESS)"
    with python(script) as run:
        descendant(run, "id=1")
        samplers = run.children()
        SYSTEM.estimate(HISTORY)
        assert len(left_in(own_cache)) == 1, "a live run's files must survive a sweep"
        run.send_signal(end)
        assert survivors([run, *samplers]) == []
    SYSTEM.estimate(HISTORY)
    assert left_in(own_cache) == []


def test_modes_are_identical_across_threads_and_pickling():
    expected = SYSTEM.estimate(HISTORY)
    systems = [pickle.loads(pickle.dumps(SYSTEM)) for _ in range(8)]
    with ThreadPoolExecutor(4) as pool:
        for estimate in pool.map(lambda system: system.estimate(HISTORY), systems):
            pd.testing.assert_frame_equal(estimate.teams, expected.teams, check_exact=True)


def test_keys_and_forecasts_need_no_toolchain(tmp_path, monkeypatch):
    stored = tmp_path / "stored.pickle"
    stored.write_bytes(pickle.dumps((SYSTEM, SYSTEM.estimate(HISTORY), HISTORY)))
    monkeypatch.setenv("PITCHRANK_CACHE", str(tmp_path / "cache"))
    script = (
        "import pickle, sys; system, estimate, history = pickle.load(open(sys.argv[1], 'rb'));"
        "system.forecast(estimate, history.matches);"
        "print(system.estimate_key(history), *sys.modules)"
    )
    key, *modules = subprocess.check_output(
        [sys.executable, "-c", script, stored], text=True
    ).split()
    assert key == SYSTEM.estimate_key(HISTORY)
    assert not {"cmdstanpy", "rattler", "arviz_stats", "scipy.stats"} & set(modules)
    assert not (tmp_path / "cache").exists()
