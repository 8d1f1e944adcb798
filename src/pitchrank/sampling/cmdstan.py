"""Run a compiled Stan program through cmdstanpy, with all of its files in a scratch folder.

Every run prints a line an iteration into a pipe that only this process reads. So if this process
is killed, the run's next line ends it with SIGPIPE, and no sampler is left behind.
"""

import logging
import os
import re
from collections.abc import Collection, Mapping
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import psutil
from numpy.typing import NDArray
from stanio import parse_header, stan_variables
from stanio.json import dump_stan_json

from pitchrank.errors import PitchrankError
from pitchrank.sampling.cache import scratch
from pitchrank.sampling.toolchain import executable

if TYPE_CHECKING:
    from cmdstanpy import CmdStanMCMC, CmdStanModel

logger = logging.getLogger(__name__)

MODE_SEARCHES = 4

Variables = Mapping[str, Any]
Draws = Mapping[str, NDArray[np.float64]]
"""A program's variables by name. The first axis is the draw; a mode is a single draw."""


class SamplerError(Exception):
    """A chain crashed or ran out of time."""


@dataclass(frozen=True)
class Chains:
    """One run of NUTS. The draws are in the order of the chains."""

    draws: Draws
    divergences: int
    versions: dict[str, str]


def load(program: Path) -> "CmdStanModel":
    """The program, compiled if need be."""
    from cmdstanpy import CmdStanModel

    logging.getLogger("cmdstanpy").disabled = True
    compiled = executable(program)
    try:
        return CmdStanModel(exe_file=compiled)
    except (RuntimeError, ValueError) as error:
        raise PitchrankError(
            f"The compiled program {compiled} does not run: {error} "
            "Delete it, and the next run compiles it again."
        ) from error


def find_mode(program: Path, data: Variables) -> Draws:
    """The posterior mode by L-BFGS, from zero.

    A search that stops short begins again from there, until it converges or gains no more.
    """
    model = load(program)
    with scratch() as folder:
        data_file, best = _written(folder / "data.json", data), -np.inf
        inits: Variables = {}
        for search in range(MODE_SEARCHES):
            try:
                mode = model.optimize(
                    data_file,
                    inits=_written(folder / "inits.json", inits) if inits else 0,
                    seed=1,
                    algorithm="lbfgs",
                    history_size=20,
                    iter=5000,
                    output_dir=folder / f"search-{search}",
                    refresh=1,
                    require_converged=False,
                )
                inits, height = mode.stan_variables(), mode.optimized_params_dict["lp__"]
            except (RuntimeError, ValueError) as error:
                raise _no_mode(program, _cause(error)) from error
            if mode.converged or height - best < 0.01:
                return {name: np.asarray(value)[None] for name, value in inits.items()}
            best = height
    raise _no_mode(program, "the search did not converge")


def run_chains(
    program: Path,
    data: Variables,
    wanted: Collection[str],
    chains: int,
    metric: NDArray[np.float64] | None,
    **options: Any,
) -> Chains:
    """Run the chains, as many at once as there are cores, and read the `wanted` variables.

    `metric` is the diagonal of the first inverse metric. `options` go to cmdstanpy's `sample`.
    """
    model = load(program)
    with scratch() as folder:
        data_file = _written(folder / "data.json", data)
        if metric is not None:
            metric_file = _written(folder / "metric.json", {"inv_metric": metric})
            options |= {"metric": "diag_e", "inv_metric": metric_file}

        # One call a chain: each thread then reads its own chain's draws, and can fail alone.
        def run(chain: int) -> "tuple[CmdStanMCMC, Draws]":
            fit = model.sample(
                data_file,
                chains=1,
                chain_ids=chain + 1,
                inits=0.5,
                output_dir=folder / f"chain-{chain}",
                sig_figs=6,
                refresh=1,
                show_progress=False,
                **options,
            )
            return fit, _read_draws(fit.csv_files[0], wanted)

        with ThreadPoolExecutor(cores()) as pool:
            runs = [pool.submit(run, chain) for chain in range(chains)]
            try:
                running = set(runs)
                while running:
                    finished, running = wait(running, 0.5, FIRST_EXCEPTION)
                    for each in finished:
                        each.result()
                    if logger.isEnabledFor(logging.DEBUG):
                        logger.debug("Sampling", extra={"share": _chains_done(folder) / chains})
            except TimeoutError as error:
                raise SamplerError("a chain ran out of time") from error
            except (RuntimeError, ValueError) as error:
                raise SamplerError(f"a chain crashed: {_cause(error)}") from error
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                while not all(chain.done() for chain in runs):
                    _end_chains(data_file)
                    wait(runs, timeout=0.1)
        fits, draws = zip(*(chain.result() for chain in runs), strict=True)
        built = model.exe_info()
        return Chains(
            draws={name: np.concatenate([chain[name] for chain in draws]) for name in draws[0]},
            divergences=int(np.sum([fit.divergences for fit in fits])),
            versions={
                "stan": ".".join(built[f"stan_version_{p}"] for p in ("major", "minor", "patch")),
                "cmdstanpy": version("cmdstanpy"),
            },
        )


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if psutil.LINUX else os.cpu_count() or 1


def _read_draws(path: str, wanted: Collection[str]) -> Draws:
    """cmdstanpy would read every parameter, which for `goals` takes seconds and 300 MB."""
    rows = pd.read_csv(path, comment="#", usecols=lambda name: name.split(".")[0] in wanted)
    return stan_variables(parse_header(",".join(rows.columns)), rows.to_numpy(float))


def _chains_done(folder: Path) -> float:
    """How many chains' worth of iterations CmdStan has so far printed."""
    printed = (path.read_text(errors="replace") for path in folder.glob("chain-*/*stdout.txt"))
    counts = (re.findall(r"Iteration: +(\d+) / (\d+) ", text[-1000:]) for text in printed)
    return sum(int(done) / int(total) for found in counts for done, total in found[-1:])


def _end_chains(data_file: str) -> None:
    """End this process's samplers of `data_file`, which a failure or an interruption left."""
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if f"file={data_file}" in child.cmdline():
                child.kill()


def _no_mode(program: Path, cause: str) -> PitchrankError:
    return PitchrankError(
        f"Stan found no mode for {program.stem}: {cause}. "
        "Check that the disk is not full, and try the system's default settings."
    )


def _written(path: Path, variables: Variables) -> str:
    path.write_text(dump_stan_json(variables), encoding="utf-8")
    return str(path)


def _cause(error: Exception) -> str:
    """Stan's last words and exit status, without the command and files that cmdstanpy lists."""
    said, _, listing = str(error).partition("Command and output files")
    last_line = said.replace("Error during sampling:", "").strip().rpartition("\n")[2]
    statuses = [f"exit status {code}" for code in re.findall(r"retcodes=\[(-?\d+)", listing)]
    return ", ".join(filter(None, [last_line[:300].strip(". "), *statuses]))
