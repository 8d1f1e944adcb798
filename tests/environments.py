"""New Python environments, outside the checkout."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

from uv import find_uv_bin

CHECKOUT = Path(__file__).parents[1]


def uv(*arguments):
    subprocess.run([find_uv_bin(), "--quiet", *map(str, arguments)], check=True)


def create(folder, *requirements):
    """Install the requirements in a new environment, and give its `bin` folder."""
    uv("venv", "--python", sys.executable, folder)
    uv("pip", "install", "--compile-bytecode", "--python", folder, *requirements)
    return folder / "bin"


def release(commit, folder):
    """The project's files as they were at a commit."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder
