"""Failing or killing a command at one of its writes."""

import os
import sys
from contextlib import contextmanager

from pitchrank.database import Database

CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.link", "os.symlink", "shutil.rmtree"}
_watchers = []


class Killed(BaseException):
    """After it, nothing more is written to a file or the warehouse, so no handler can tidy up."""


def _audit(event, arguments):
    if _watchers and (
        event in CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
    ):
        _watchers[-1](str(arguments[1 if event == "os.symlink" else 0]))


sys.addaudithook(_audit)


@contextmanager
def interrupted(folder, point, error, counts=lambda path: True):
    """Raise `error` at the write with that number below a folder. Gives a way to raise it now."""
    left, is_dead, usual = point, False, Database._statements

    def fail():
        nonlocal is_dead
        is_dead = error is Killed
        raise error

    def watch(path):
        nonlocal left
        if path.startswith(str(folder)) and not path.endswith(".lock"):
            left -= counts(path)
            if is_dead or (left == 0 and counts(path)):
                fail()

    def statements(*arguments):
        if is_dead:
            fail()
        return usual(*arguments)

    _watchers.append(watch)
    Database._statements = statements
    try:
        yield fail
    finally:
        _watchers.pop()
        Database._statements = usual
