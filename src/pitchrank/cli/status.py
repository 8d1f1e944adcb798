"""The command that says whether the pipeline is healthy."""

import json
from contextlib import suppress
from dataclasses import asdict
from textwrap import shorten
from typing import Annotated, Literal

import typer

from pitchrank.cli.options import DatasetOption, HomeOption
from pitchrank.cli.output import say
from pitchrank.clock import today
from pitchrank.health import Health, faults_on_disk
from pitchrank.home import Home

RUNS_SHOWN = 8
MESSAGE_LENGTH = 160


def status(
    form: Annotated[
        Literal["table", "json"], typer.Option("--format", help="For people or programs.")
    ] = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Show freshness, the last runs, diagnostics and paths. Exits with 1 when unhealthy."""
    where = Home.at(home, dataset)
    health = _current_health(where)
    faults, warnings = health.faults(today()) + faults_on_disk(where), health.warnings(today())
    if form == "json":
        verdict = {"healthy": not faults, "faults": faults, "warnings": warnings}
        print(json.dumps(verdict | asdict(health), indent=1))
    else:
        say(f"{dataset}: {'UNHEALTHY' if faults else 'healthy'}")
        for fault in faults:
            say(f"Fault: {fault}")
        for warning in warnings:
            say(f"Warning: {warning}")
        _details(where, health)
    raise typer.Exit(1 if faults else 0)


def _current_health(home: Home) -> Health:
    """A run that shows as running while nobody holds the lock was killed."""
    health = Health.read(home)
    if any(run.outcome == "running" for run in health.runs):
        from filelock import FileLock

        with suppress(OSError), FileLock(home.lock, blocking=False):  # Timeout is an OSError
            health = Health.read(home)
            health.mark_killed()
    return health


def _details(home: Home, health: Health) -> None:
    facts = [
        ("Last match", health.last_match_date),
        ("FIFA release", health.fifa_release_date),
        ("Squad values", health.squad_values_date),
        ("Feed last read", health.last_download),
        ("Quarantine", f"{health.quarantined_rows:,} row(s)"),
    ]
    for fit in health.fits:
        sampled = fit["max_rhat"] is not None
        figures = sampled and (
            f": R-hat {fit['max_rhat']:.3f}, bulk ESS {fit['min_ess'] or 0:.0f}, "
            f"{fit['divergences']} divergences"
        )
        if figures and (gap := fit.get("estimate_gap")) is not None:
            figures += f", {gap:.2f} sd from the published ratings"
        facts.append((f"{fit['system']} fit", f"{fit['as_of']} {fit['outcome']}{figures or ''}"))
    paths = {"Database": home.published, "Report": home.report, "Settings": home.settings}
    facts += [(name, str(path)) for name, path in paths.items()]
    say("")
    for name, value in facts:
        say(f"{name:16} {value or 'none'}")
    say("")
    for run in health.runs[:RUNS_SHOWN]:
        retracted = ", retracted" if run.is_retracted else ""
        say(f"Run {run.run_id or '-'}, {run.started_at} UTC, {run.flow}: {run.outcome}{retracted}")
        if run.message:
            say(f"    {shorten(run.message, MESSAGE_LENGTH, placeholder=' …')}")
