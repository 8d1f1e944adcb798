"""Run a compiled Stan program through cmdstanpy, with all of its files in a scratch folder.

Every run prints a line an iteration into a pipe that only this process reads. So if this process
is killed, the run's next line ends it with SIGPIPE, and no sampler is left behind.
"""

import logging
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import psutil
from numpy.typing import NDArray

from pitchrank.errors import PitchrankError
from pitchrank.ratings.cache import scratch
from pitchrank.ratings.toolchain import executable

if TYPE_CHECKING:
    from cmdstanpy import CmdStanMCMC, CmdStanModel

Variables = Mapping[str, Any]
Draws = Mapping[str, NDArray[np.float64]]
"""A program's variables by name. The first axis is the draw; a mode is a single draw."""


class SamplerError(Exception):
    """A chain crashed or ran out of time."""


@dataclass(frozen=True)
class Chains:
    """One run of NUTS. The draws are in the order of the chains."""

    draws: Draws
    step_size: float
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


def find_mode(program: Path, data: Variables, inits: Variables) -> Draws:
    """The posterior mode by L-BFGS, from `inits` and zero for the parameters that it omits."""
    model = load(program)
    with scratch() as folder:
        try:
            mode = model.optimize(
                _written(folder / "data.json", data),
                inits=_written(folder / "inits.json", inits) if inits else 0,
                seed=1,
                iter=10_000,
                algorithm="lbfgs",
                history_size=20,
                output_dir=folder,
                refresh=1,
                require_converged=False,  # a line search can fail from being at the mode already
            )
        except (RuntimeError, ValueError) as error:
            raise PitchrankError(
                f"Stan found no mode for {program.stem}: {_cause(error)}. "
                "Check that the disk is not full, and the system's settings."
            ) from error
        return {name: np.asarray(value)[None] for name, value in mode.stan_variables().items()}


def run_chains(
    program: Path,
    data: Variables,
    inits: Sequence[Variables],
    metric: NDArray[np.float64] | None,
    **options: Any,
) -> Chains:
    """Run a chain from each of `inits`, as many at once as there are cores.

    `metric` is the diagonal of the first inverse metric. `options` go to cmdstanpy's `sample`.
    """
    import cmdstanpy

    model = load(program)
    with scratch() as folder:
        data_file = _written(folder / "data.json", data)
        if metric is not None:
            metric_file = _written(folder / "metric.json", {"inv_metric": metric})
            options |= {"metric": "diag_e", "inv_metric": metric_file}

        # One call a chain: given several, cmdstanpy copies their inits outside the folder.
        def run(chain: int) -> "tuple[CmdStanMCMC, Draws]":
            fit = model.sample(
                data_file,
                chains=1,
                chain_ids=chain + 1,
                inits=_written(folder / f"inits-{chain}.json", inits[chain])
                if inits[chain]
                else 0.5,
                output_dir=folder / f"chain-{chain}",
                sig_figs=6,
                refresh=1,
                show_progress=False,
                **options,
            )
            return fit, fit.stan_variables()

        try:
            with ThreadPoolExecutor(cores()) as pool:
                fits, draws = zip(*pool.map(run, range(len(inits))), strict=True)
        except TimeoutError as error:
            raise SamplerError("a chain ran out of time") from error
        except (RuntimeError, ValueError) as error:
            raise SamplerError(f"a chain crashed: {_cause(error)}") from error
        built = model.exe_info()
        return Chains(
            draws={name: np.concatenate([chain[name] for chain in draws]) for name in draws[0]},
            step_size=float(np.mean([fit.step_size for fit in fits])),
            divergences=int(np.sum([fit.divergences for fit in fits])),
            versions={
                "stan": ".".join(built[f"stan_version_{p}"] for p in ("major", "minor", "patch")),
                "cmdstanpy": cmdstanpy.__version__,
            },
        )


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if psutil.LINUX else os.cpu_count() or 1


def _written(path: Path, variables: Variables) -> str:
    from cmdstanpy import write_stan_json

    write_stan_json(str(path), variables)
    return str(path)


def _cause(error: Exception) -> str:
    """The start of cmdstanpy's message, without the command and the files that it lists."""
    words = str(error).split("Command and output files")[0].split("' failed:")[-1].split()
    return " ".join(words)[:300]
