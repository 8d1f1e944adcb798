"""The command line, run as a user runs it."""

import os
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from typer.testing import CliRunner

from pitchrank.cli.main import app
from pitchrank.errors import PitchrankError

PITCHRANK = Path(sys.executable).with_name("pitchrank")


def command_line(home, *arguments):
    return [PITCHRANK, *map(str, arguments), "--home", str(home.root), "--dataset", home.dataset]


def pitchrank(home, *arguments, code=0, **environment):
    """Run a command to its end. It must exit with `code`, and never with a traceback."""
    done = subprocess.run(
        command_line(home, *arguments), capture_output=True, text=True, env=os.environ | environment
    )
    assert done.returncode == code, done.stderr
    assert "Traceback" not in done.stderr
    return done


def invoke(home, *arguments, code=0):
    """Like `pitchrank`, but in this process, which spares a flow its imports."""
    done = CliRunner().invoke(app, command_line(home, *arguments)[1:])
    is_told = isinstance(done.exception, PitchrankError)
    if done.exception and not (is_told or isinstance(done.exception, SystemExit)):
        raise done.exception
    stderr = done.stderr + (f"Error: {done.exception}\n" if is_told else "")
    assert done.exit_code == code, stderr
    return SimpleNamespace(stdout=done.stdout, stderr=stderr)


def start(home, *arguments, **environment):
    return subprocess.Popen(
        command_line(home, *arguments),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
    )


def wait_for(condition, seconds=180):
    """Poll until the condition gives something, and give that."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found
