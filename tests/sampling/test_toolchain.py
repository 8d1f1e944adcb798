import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from pitchrank.errors import PitchrankError
from pitchrank.ratings.performance import Performance
from pitchrank.sampling import cmdstan, toolchain
from pitchrank.sampling.cache import scratch
from tests.sampling.processes import descendant, eventually, python

TOY = "parameters { real x; } model { target += -square(x - 3); }"


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    cache = tmp_path / "Ana O'Neil $HOME" / "cache"
    monkeypatch.setenv("PITCHRANK_CACHE", str(cache))
    monkeypatch.delenv("CMDSTAN", raising=False)
    yield cache
    shutil.rmtree(cache, ignore_errors=True)


@pytest.fixture
def installed_cmdstan():
    Performance().prepare()
    return toolchain.cmdstan_folder()


def test_killed_installs_and_compiles_recover_in_a_path_with_spaces(
    empty_cache, tmp_path, monkeypatch
):
    monkeypatch.setenv("O", "0")  # CmdStan's level of optimisation, which the toy can do without
    program = tmp_path / "toy.stan"
    program.write_text(TOY)
    script = (
        "from pathlib import Path; from pitchrank.sampling.toolchain import executable;"
        f"executable(Path({str(program)!r}))"
    )
    with python(script):
        eventually(lambda: any(empty_cache.glob("scratch/*/prefix/*/*")))
    assert list(empty_cache.glob("toolchains/*/")) == []

    with python(script) as run:
        descendant(run, "c++")
    assert list(empty_cache.glob("programs/toy-*")) == []

    with ThreadPoolExecutor(2) as pool:
        modes = list(pool.map(lambda _: cmdstan.find_mode(program, {}), range(2)))
    assert [mode["x"][0] for mode in modes] == pytest.approx([3, 3])
    assert list(empty_cache.glob("scratch/*/")) == []


def test_no_network_gives_one_clear_message(empty_cache, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for name in ("https_proxy", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{deaf.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        with pytest.raises(PitchrankError, match=r"could not be installed.*network.*CMDSTAN"):
            Performance().prepare()
    assert list(empty_cache.glob("*/*/")) == []


def test_an_existing_cmdstan_is_used_and_its_errors_are_shown(
    installed_cmdstan, empty_cache, tmp_path, monkeypatch
):
    """Make must reach the program through the cache's awkward path for stanc to fault it."""
    monkeypatch.setenv("CMDSTAN", str(installed_cmdstan))
    program = tmp_path / "broken.stan"
    program.write_text("model { target += undeclared; }")
    with pytest.raises(PitchrankError, match=r"(?s)did not compile.*undeclared.*not in scope"):
        toolchain.executable(program)
    assert not (empty_cache / "toolchains").exists()


def test_a_wrong_cmdstan_setting_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CMDSTAN", str(tmp_path))
    with pytest.raises(PitchrankError, match=r"CMDSTAN is set to .* holds no CmdStan"):
        Performance().prepare()


@pytest.mark.parametrize("name", ["file", "a,b"])
def test_an_unusable_cache_names_its_setting(tmp_path, monkeypatch, name):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PITCHRANK_CACHE", str(tmp_path / name))
    with pytest.raises(PitchrankError, match="PITCHRANK_CACHE"):
        Performance().prepare()


def test_the_source_that_keys_a_program_has_its_includes():
    text = toolchain.source(Performance.program)
    assert "#include" not in text
    assert (toolchain.STAN_FOLDER / "functions" / "outcomes.stan").read_text() in text


def test_scratch_folders_are_private_and_spare_each_other(empty_cache):
    with scratch() as outer, scratch() as inner:
        assert outer.is_dir()
        assert inner.stat().st_mode & 0o077 == 0
    assert not outer.exists()
