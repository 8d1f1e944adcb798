"""New Python environments, outside the checkout."""

import subprocess
import sys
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
