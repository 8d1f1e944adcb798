"""Reconciling claims that are written as rows of a results file."""

import io
import tempfile
from pathlib import Path

import pandas as pd

from pitchrank.matches.edits import read_edits
from pitchrank.matches.reconcile import reconcile
from pitchrank.sources import raw
from pitchrank.validation.matches import in_words
from pitchrank.validation.naming import Naming
from tests.validation.feed import HEADER, MEN, NOW

BY_TRUST = ["fifa", "eloratings", "feed"]


def claims_of(**rows):
    """Each source's rows. A day of 00 stands for a fixture with only a month."""
    lines = [f"{source},{line}" for source, own in rows.items() for line in own]
    claims = pd.read_csv(io.StringIO("\n".join([f"source,{HEADER}", *lines])))
    days = claims.pop("date")
    return claims.assign(
        match_date=pd.to_datetime(days.str.replace("-00", "-01")),
        month_only=days.str.endswith("-00"),
        shootout_winner="",
        awarded=False,
    )


def edits_of(lines, claims):
    with tempfile.TemporaryDirectory() as folder:
        file = raw.store(Path(folder), raw.EDITS, raw.EDITS, "\n".join([*lines, ""]).encode())
        return read_edits(file, Naming(claims, MEN, None), NOW)


def reconciled(edits=None, day=None, **rows):
    """`edits` are the lines of an edits file. By default no fixture is retired."""
    claims = claims_of(**rows)
    day = day or claims["match_date"].min().date()
    return reconcile(claims, BY_TRUST, edits and edits_of(edits, claims), {}, MEN, day)


def told(rows):
    return [f"{in_words(row)}, {row['source']}" for _, row in rows.iterrows()]
