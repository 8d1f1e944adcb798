"""Runs without the work that a test does not look at. See the marker `lean` in conftest.py."""

import hashlib
import pickle
from contextlib import contextmanager

import pytest

from pitchrank.database import Database
from pitchrank.publication import parquet
from pitchrank.ratings import catalogue
from pitchrank.validation import suites

FEW_FILES = ("latest_rankings", "matches", "ranking_snapshots", "runs", "snapshots")
_validate = suites._validate
_verdicts = {}


def _validate_once(*asked):
    """Copies of a home give Great Expectations the very same rows, with the same suite."""
    key = hashlib.sha256(pickle.dumps(asked)).digest()
    if key not in _verdicts:
        _verdicts[key] = _validate(*asked)
    return _verdicts[key]


def is_lean():
    return suites._validate is _validate_once


@contextmanager
def only_systems(*names):
    with pytest.MonkeyPatch.context() as patch:
        for dataset in ("MEN", "WOMEN"):
            every = getattr(catalogue, dataset)
            patch.setattr(catalogue, dataset, {name: every[name] for name in names or every})
        yield


@contextmanager
def lean_runs(*systems, files=False):
    """Runs in this process rate by these systems, or by all, on one of DuckDB's threads.

    Their publications are built and checked, but have no comments. With `files` they get a report
    and a few Parquet files, and without it neither.
    """
    export, open_database = parquet.export, Database.open

    def export_few(db, name, folder):
        if files and name in FEW_FILES:
            export(db, name, folder)

    def open_on_one_thread(path, **options):
        db = open_database(path, **options)
        db.connection.execute("set threads = 1")
        return db

    with only_systems(*systems), pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "open", open_on_one_thread)
        patch.setattr(suites, "_validate", _validate_once)
        patch.setattr(parquet, "export", export_few)
        patch.setattr("pitchrank.publication.dictionary.describe", lambda *_, **__: None)
        if not files:
            patch.setattr("pitchrank.steps.publish.write_report", lambda *_: None)
        yield
