"""Find or install CmdStan, and compile Stan programs.

Both are built in a scratch folder and renamed into place, so whatever the cache holds is whole.
"""

import asyncio
import hashlib
import logging
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil
from filelock import FileLock

from pitchrank.errors import PitchrankError
from pitchrank.resources import PACKAGE
from pitchrank.sampling.cache import cache_folder, scratch

logger = logging.getLogger(__name__)

CMDSTAN_VERSION = "2.39"
STAN_FOLDER = PACKAGE / "stan"
MAKE_OPTIONS = ("STANCFLAGS+=--O1",)
COMPILER_BYTES = 3 * 10**9
INDEX_SECONDS = 120
DOWNLOAD_SECONDS = 1800
INCLUDE = re.compile(r"^[ \t]*#include[ \t]+(\S+)[ \t]*$", re.MULTILINE)


def source(program: Path) -> str:
    """A program's text with its includes in place. They are named from the package's stan/."""
    text = program.read_text(encoding="utf-8")
    return INCLUDE.sub(lambda line: source(STAN_FOLDER / line[1]), text)


def executable(program: Path) -> Path:
    """The compiled program. The first call installs CmdStan and compiles; later ones are cheap."""
    text, cmdstan = source(program), cmdstan_folder()
    key = hashlib.sha256(repr((text, cmdstan, MAKE_OPTIONS)).encode()).hexdigest()[:16]
    target = cache_folder("programs") / f"{program.stem}-{key}"
    if target.exists():
        return target
    # A CmdStan from source builds parts of itself on first use, which two compiles must not share.
    lock = target.with_name("cmdstan.lock" if os.environ.get("CMDSTAN") else f"{program.stem}.lock")
    with scratch() as folder, FileLock(lock):
        if not target.exists():
            logger.info("Compiling %s, once; this takes about half a minute", program.name)
            copy = folder / program.name
            copy.write_text(text, encoding="utf-8")
            _make(copy, cmdstan)
            copy.with_suffix("").rename(target)
    return target


def compile_side_by_side(programs: Iterable[Path]) -> None:
    """As many at once as the memory allows. One that fails is left for `executable` to report."""
    cmdstan_folder()
    with ThreadPoolExecutor(max(1, psutil.virtual_memory().available // COMPILER_BYTES)) as pool:
        for program in set(programs):
            pool.submit(executable, program)


def cmdstan_folder() -> Path:
    """The CmdStan that CMDSTAN names, or else the one in the cache."""
    if not (named := os.environ.get("CMDSTAN")):
        return _prefix().resolve() / "bin" / "cmdstan"
    cmdstan = Path(named).expanduser()
    if not (cmdstan / "makefile").is_file():
        raise PitchrankError(
            f"CMDSTAN is set to {cmdstan}, which holds no CmdStan. "
            "Point it at CmdStan 2.37 or later, or unset it and pitchrank installs its own."
        )
    return cmdstan.resolve()


def _prefix() -> Path:
    """The conda environment that holds CmdStan and its compiler, installed if it is missing."""
    prefix = cache_folder("toolchains") / f"cmdstan-{CMDSTAN_VERSION}"
    if prefix.exists():
        return prefix
    with scratch() as folder, FileLock(prefix.with_name("install.lock")):
        if not prefix.exists():
            logger.info(
                "Installing CmdStan %s and its compiler in %s, once", CMDSTAN_VERSION, prefix
            )
            _install(folder / "prefix", downloads=folder / "downloads")
            (folder / "prefix").rename(prefix)
    return prefix


def _install(prefix: Path, downloads: Path) -> None:
    import rattler
    from rattler.networking import RetryMiddleware

    async def install() -> None:
        client = rattler.Client([RetryMiddleware(max_retries=2)], timeout=DOWNLOAD_SECONDS)
        async with asyncio.timeout(INDEX_SECONDS):
            records = await rattler.solve(
                ["conda-forge"],
                [f"cmdstan {CMDSTAN_VERSION}.*"],
                gateway=rattler.Gateway(cache_dir=downloads / "index", client=client),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
        # Conda writes the prefix, unquoted, into makefiles and the linker's flags, where a space
        # breaks it. Give it a path that can hold nothing; `_make_command` supplies the real ones.
        await rattler.install(
            records,
            prefix,
            cache_dir=downloads / "packages",
            client=client,
            show_progress=False,
            alternative_target_prefix=os.devnull,
        )

    try:
        asyncio.run(install())
    except Exception as error:  # rattler's errors share no base class
        cause = str(error).partition("\n")[0].rstrip(".") or "it did not answer in time"
        raise PitchrankError(
            f"CmdStan could not be installed from conda-forge: {cause}. "
            "Check the network and that 2 GB of disk are free, or set CMDSTAN to a CmdStan "
            "that is already installed."
        ) from error


def _make_command(cmdstan: Path) -> list[str]:
    """A CmdStan from conda links only with its own compiler and libraries.

    They are named relative to CmdStan's folder, where no space can intrude.
    """
    compilers = [*cmdstan.parent.glob("*-conda-*-g++"), *cmdstan.parent.glob("*-apple-*-clang++")]
    if not compilers:
        return [os.environ.get("MAKE", "make")]
    return [
        str(cmdstan.parent / "make"),
        f"CXX=../{compilers[0].name}",
        "TBB_INC=../../include",
        "TBB_LIB=../../lib",
        'LDFLAGS_TBB_RPATH=-Xlinker -rpath -Xlinker "$$(cd ../../lib && pwd -P)"',
    ]


def _system_headers() -> dict[str, str]:
    """On macOS, conda's compiler has to be told where Apple's headers are."""
    if sys.platform == "darwin" and "SDKROOT" not in os.environ:
        found = subprocess.run(
            ["xcrun", "--show-sdk-path"], capture_output=True, text=True, check=True
        )
        return {"SDKROOT": found.stdout.strip()}
    return {}


def _make(program: Path, cmdstan: Path) -> None:
    """Run CmdStan's makefile. cmdstanpy would change the whole process's directory to do so."""
    try:
        with _plain_path(program.parent, start=cmdstan) as folder:
            subprocess.run(
                [*_make_command(cmdstan), *MAKE_OPTIONS, folder / program.stem],
                cwd=cmdstan,
                env=_system_headers() | os.environ | {"TMPDIR": str(folder), "MAKEFLAGS": ""},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                check=True,
            )
    except (OSError, subprocess.CalledProcessError) as error:
        cause = str(error) if isinstance(error, OSError) else error.stderr[-1500:].strip()
        raise PitchrankError(
            f"{program.name} did not compile with the CmdStan in {cmdstan}. Compiling needs about "
            "3 GB of memory and some free disk. If CMDSTAN is set, unset it and pitchrank "
            f"installs its own. The cause:\n{cause}"
        ) from error


@contextmanager
def _plain_path(folder: Path, start: Path) -> Iterator[Path]:
    """A name for `folder` that make can take: relative to `start`, or else a private link."""
    relative = os.path.relpath(folder, start)
    if re.fullmatch(r"[\w./-]+", relative):
        yield Path(relative)
        return
    with tempfile.TemporaryDirectory() as private:
        link = Path(private, "build")
        link.symlink_to(folder)
        yield link
