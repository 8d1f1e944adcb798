"""A tournament's chances, from its file and a published database."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.forecasts.directory import Directory
from pitchrank.home import Home
from pitchrank.query.connection import fetch
from pitchrank.query.listing import Listing, Row
from pitchrank.tournaments import files, strengths
from pitchrank.tournaments.checks import plan_of
from pitchrank.tournaments.plan import Plan
from pitchrank.tournaments.played import Meeting, Played
from pitchrank.tournaments.simulator import Outlook, simulate


@dataclass(frozen=True)
class Simulation:
    plan: Plan
    outlook: Outlook
    notes: list[str]


def meetings(db: Database, plan: Plan, day: date, with_fixtures: bool) -> list[Meeting]:
    """The tournament's matches up to a day. Nothing says when a fixture became known."""
    _, rows = fetch(
        db,
        "forecasting/meetings.sql",
        tournament=plan.tournament,
        starts=plan.rules.starts,
        ends=plan.rules.ends,
        day=day,
        with_fixtures=with_fixtures,
    )
    return [Meeting(**row) for row in rows]


def run(plan: Plan, known: Played, rated: strengths.Strengths, runs: int, seed: int) -> Simulation:
    outlook = simulate(plan, known, rated.predictor, rated.errors, runs, seed)
    counted = f" {known.count} of its matches count as they ended." if known.count else ""
    notes = [
        f"{runs:,} runs with seed {seed}, by {rated.predictor.system} from the matches to "
        f"{rated.predictor.last_match_date}.{counted}",
        *rated.predictor.strangers(plan.teams),
    ]
    notes += [
        f"{legs[0].home_team} against {legs[0].away_team} on {legs[0].match_date} fits no tie of "
        "the file, and is left out. Check the bracket and the tie-breakers."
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
    if runs < 1 or seed < 0:
        raise PitchrankError("Give at least one run, and a seed that is not negative.")
    if rules.dataset not in (None, home.dataset):
        raise PitchrankError(f"{rules.name} is for {rules.dataset}. Add --dataset {rules.dataset}.")
    if as_of and as_of > clock.today():
        raise PitchrankError(f"{as_of} is in the future. Give --as-of a date up to today.")
    if by_group and not rules.groups:
        raise PitchrankError(f"{rules.name} has no groups. Leave out --groups.")
    day, plan = as_of or clock.today(), plan_of(path, rules, Directory(db))
    snapshots = fetch(db, "forecasting/system.sql", system=strengths.SYSTEM)[1]
    if as_of and snapshots and as_of < snapshots[0]["snapshot_date"]:
        from pitchrank.tournaments.replayed import strengths_on

        rated = strengths_on(db, home, plan.teams, day)
    else:
        rated = strengths.newest(db, plan.teams)
    known = Played(plan, meetings(db, plan, day, with_fixtures=day == clock.today()))
    done = run(plan, known, rated, runs, seed)
    notes = list(done.notes)
    if day > rules.ends and not set(done.outlook.stages["win"]) <= {0, 1}:
        notes.append(
            f"It ended by {rules.ends}, but the known matches of {plan.tournament} do not settle "
            "it. Check `tournament`, `starts` and `ends`, or add the results to edits.csv."
        )
    rows = _positions(done) if by_group else _stages(done)
    return Listing(list(rows[0]), rows, f"{rules.name}, as of {day}", notes)


def _stages(done: Simulation) -> list[Row]:
    groups = {team: group.name for group in done.plan.groups for team in group.teams}
    stages = done.outlook.stages
    rows: list[Row] = [
        {"team": team, "group": groups.get(number)}
        | {f"p_{stage}": float(chances[number]) for stage, chances in stages.items()}
        for number, team in enumerate(done.plan.teams)
    ]
    return sorted(rows, key=lambda row: [-row[f"p_{stage}"] for stage in reversed(stages)])


def _positions(done: Simulation) -> list[Row]:
    positions, points = done.outlook.positions, done.outlook.points
    usual = positions @ range(positions.shape[1])
    return [
        {"team": done.plan.teams[team], "group": group.name, "points": float(points[team])}
        | {f"p_position_{at}": chance for at, chance in enumerate(positions[team].tolist(), 1)}
        for group in done.plan.groups
        for team in sorted(group.teams, key=lambda team: usual[team])
    ]
