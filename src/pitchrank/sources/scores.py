"""Scores as sites write them in one cell, such as 2-1, 2:1 a.e.t. or 1-1 (4-3 pens)."""

import re
from math import nan
from typing import NamedTuple

DASHES = re.compile(r"\s*[-\u2010-\u2015\u2212]\s*|(?<=\d) ?[:x\u00d7] ?(?=\d)")
GOALS = r"(0|[1-9]\d?)"
SCORE = rf"{GOALS}-{GOALS}"
NOT_PLAYED = re.compile(r"|vs?\.?|x|[-:?_ ]+|p-p|ppd\.?|postponed|[12]\d:\d\d|\d:\d\d ?[ap]m")
EXTRA_TIME = re.compile(r"\b(a\.? ?e\.? ?t|e\.?t|after extra time|n\.? ?v|ft)\b|[*']")
PENALTIES = re.compile(r"(?<![a-z])(on )?(p|pens?|penalties|pso|pks?|i\.? ?e|t\.?a\.?b)(?![a-z])")
KICKS_BESIDE = re.compile(r"(?:\((\d+)\) ?(\d+)|(\d+) ?\((\d+)\))-(\d+) ?\((\d+)\)")
MONTHS = "jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
AS_DATE = re.compile(
    rf"(?i)\d+[-/. ]+({MONTHS})\w*\.?([-/. ]+\d+)?|({MONTHS})\w*[-/. ]+\d+"
    r"|\d+([-/.])\d+\4\d+( [\d:]+)?|[34]\d{4}|0\d:\d\d|\d:0\d|\d+:\d\d:00( [ap]m)?"
)
"""What a spreadsheet makes of 2-1 or 2:1: a date, a day number or a time."""


class Score(NamedTuple):
    """The goals are NaN for a fixture. `kicks_lead` is the home side's lead in a shoot-out."""

    home: float = nan
    away: float = nan
    kicks_lead: int = 0


def read_score(cell: str) -> Score | None:
    """None if the cell says anything else, such as that the match was abandoned."""
    if NOT_PLAYED.fullmatch(cell.lower()):
        return Score()
    text = EXTRA_TIME.sub("", DASHES.sub("-", cell.lower())).strip()
    if beside := KICKS_BESIDE.fullmatch(text):
        home, kicks = beside[2] or beside[3], beside[1] or beside[4]
        return Score(int(home), int(beside[5]), int(kicks) - int(beside[6]))
    text, has_kicks = PENALTIES.subn(" ", text)
    parts = [re.fullmatch(SCORE, part) for part in re.findall(r"[^\s()\[\],;.]+", text)]
    scores = [(int(part[1]), int(part[2])) for part in parts if part]
    if not scores or len(scores) < len(parts):
        return None
    goals, last = scores[0], scores[-1]
    # A later score that is no higher is the one at half-time.
    if not has_kicks and last[0] <= goals[0] and last[1] <= goals[1]:
        return Score(*goals)
    if len(scores) == 1:
        # In "5-4 pens" the goals and the kicks cannot be told apart.
        return Score(*goals) if goals[0] == goals[1] else None
    is_shoot_out = last[0] != last[1] and (has_kicks or goals[0] == goals[1])
    return Score(*goals, last[0] - last[1]) if is_shoot_out else None
