"""A tournament's chances, from its file and a published database."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.query.listing import Listing, Row
from pitchrank.text import counted
from pitchrank.tournaments import files, strengths, timetable
from pitchrank.tournaments.campaigns import campaign
from pitchrank.tournaments.entries import column_name
from pitchrank.tournaments.plan import WIN, Plan
from pitchrank.tournaments.played import Played
from pitchrank.tournaments.seating import NotYetKnownError
from pitchrank.tournaments.simulator import Outlook, simulate


@dataclass(frozen=True)
class Simulation:
    plan: Plan
    outlook: Outlook
    notes: list[str]


def run(plan: Plan, known: Played, rated: strengths.Strengths, runs: int, seed: int) -> Simulation:
    outlook = simulate(plan, known, rated.predictor, rated.errors, runs, seed)
    ended = "counts as it ended" if known.count == 1 else "count as they ended"
    played = f" {known.count} of its matches {ended}." if known.count else ""
    notes = [rated.basis(runs, seed) + played, *rated.predictor.strangers(plan.teams)]
    notes += [
        f"{legs[0].home_team} against {legs[0].away_team} on {legs[0].match_date} fits no tie of "
        "the file, and is left out. Check the bracket, the tie-breakers and any deductions."
        for pair, legs in known.ties.items()
        if pair not in outlook.met
    ]
    return Simulation(plan, outlook, notes)


def listing(
    db: Database,
    home: Home,
    name: str | Path,
    as_of: date | None,
    runs: int,
    seed: int,
    by_group: bool = False,
) -> Listing:
    """A row for each team: its chance of each stage, or `by_group` of each position there."""
    path = files.find(home, name)
    rules = files.read(path)
    strengths.require_possible(runs, seed, as_of)
    if rules.dataset not in (None, home.dataset):
        raise PitchrankError(f"{rules.name} is for {rules.dataset}. Add --dataset {rules.dataset}.")
    if by_group and not rules.groups:
        raise PitchrankError(f"{rules.name} has no groups. Leave out --groups.")
    day = as_of or clock.today()
    title = f"{rules.name}, as of {day}"
    try:
        state = campaign(db, path, rules, day, with_fixtures=day == clock.today())
    except NotYetKnownError as reason:
        outcomes = [] if by_group else [f"p_{column_name(name)}" for name in rules.outcomes]
        return Listing(["team", "group", *outcomes], [], title, warnings=[str(reason)])
    plan = state.plan
    done = run(plan, state.played, strengths.known_on(db, home, plan.teams, as_of), runs, seed)
    rows = _positions(done) if by_group else _stages(done)
    notes = [*remarks(plan, day), *done.notes]
    return Listing(list(rows[0]), rows, title, notes, timetable.shortfall(state).warnings)


def remarks(plan: Plan, day: date) -> list[str]:
    """What a reader must know of the rules to take the chances rightly."""
    found = [plan.rules.note] if plan.rules.note else []
    for team in plan.teams:
        if (facts := plan.facts(team)).withdrawn:
            found.append(f"{team} withdrew.")
        elif facts.deducted:
            found.append(f"{team} had {counted(facts.deducted, 'point')} deducted.")
    found += [
        f"{each.home} v {each.away} was awarded {each.score[0]}-{each.score[1]}."
        for each in plan.rules.awarded
        if each.date <= day
    ]
    drawn = [(s, t) for g in plan.groups for s, t in zip(g.seats, g.teams, strict=True)]
    if any(seat.kind == "pot" and team is None for seat, team in drawn):
        found.append("The sources do not show the draw, so each run makes its own from the pots.")
    elif sum(all(s.kind in ("announced", "pot") for s in g.seats) for g in plan.groups) > 1:
        found.append("The sources do not name the groups, so their names here are not official.")
    return found


def _stages(done: Simulation) -> list[Row]:
    plan, stages = done.plan, done.outlook.stages
    rows: list[Row] = [
        {"team": team, "group": plan.group_names.get(team)}
        | {f"p_{stage}": float(chances[number]) for stage, chances in stages.items()}
        for number, team in enumerate(plan.teams)
    ]
    named = plan.outcomes if plan.rules.outcomes else ()
    order = [plan.main_outcome, *named, *reversed(stages)]
    rows.sort(key=lambda row: [-row[f"p_{stage}"] for stage in order])
    return rows if WIN in plan.outcomes else _by_group(plan, rows)


def _positions(done: Simulation) -> list[Row]:
    plan, positions, points = done.plan, done.outlook.positions, done.outlook.points
    teams = [team for team in range(len(plan.teams)) if not np.isnan(points[team])]
    teams.sort(key=lambda team: np.average(range(positions.shape[1]), weights=positions[team]))
    rows: list[Row] = [
        {"team": plan.teams[team], "group": plan.group_names.get(plan.teams[team])}
        | {"points": float(points[team])}
        | {f"p_position_{at}": chance for at, chance in enumerate(positions[team].tolist(), 1)}
        for team in teams
    ]
    return _by_group(plan, rows)


def _by_group(plan: Plan, rows: list[Row]) -> list[Row]:
    names = [None, *(group.name for group in plan.groups)]
    return sorted(rows, key=lambda row: names.index(row["group"]))
