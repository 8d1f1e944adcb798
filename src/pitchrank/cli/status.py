"""The commands that say whether the pipeline and its sources are healthy."""

import json
from contextlib import suppress
from dataclasses import asdict
from operator import itemgetter
from textwrap import shorten
from typing import Annotated, Literal

import typer

from pitchrank.cli.cells import formatted
from pitchrank.cli.options import DatasetOption, FormatOption, HomeOption, SourceOption
from pitchrank.cli.output import Columns, say, show
from pitchrank.clock import today
from pitchrank.health import Health, faults_on_disk
from pitchrank.home import Home
from pitchrank.query.listing import Row
from pitchrank.query.sources import disputes_in_words, states

RUNS_SHOWN = 8
MESSAGE_LENGTH = 160
SOURCES: Columns = [
    ("Source", itemgetter("source")),
    ("State", itemgetter("state")),
    ("Last good download", lambda row: row.get("read_date")),
    ("Newest match", itemgetter("last_match_date")),
    ("Results", formatted("result_count", ",")),
    ("Fixtures", formatted("fixture_count", ",")),
    ("Disputes", formatted("dispute_count", ",")),
    ("Bad rows", formatted("quarantine_count", ",")),
]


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
        for line in disputes_in_words(health):
            say(line)
        _details(where, health)
    raise typer.Exit(1 if faults else 0)


def sources(
    check: Annotated[
        bool, typer.Option("--check", help="Fetch and validate each now, and store nothing.")
    ] = False,
    source: SourceOption = None,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Show each source of matches and the recent disputes. --check exits with 1 if one fails."""
    where = Home.at(home, dataset)
    if check:
        from pitchrank.steps.trial import try_sources

        listing = try_sources(where, source)
        show(listing, form, SOURCES)
        raise typer.Exit(1 if any(row["problem"] for row in listing.rows) else 0)
    if source:
        raise typer.BadParameter("--source is for --check.")
    show(states(Health.read(where)), form, SOURCES)


def _current_health(home: Home) -> Health:
    """A run that shows as running while nobody holds the lock was killed."""
    health = Health.read(home)
    if any(run.outcome == "running" for run in health.runs):
        from filelock import FileLock

        with suppress(OSError), FileLock(home.lock, blocking=False):  # Timeout is an OSError
            health = Health.read(home)
            health.mark_killed()
    return health


def _source_state(row: Row) -> str:
    read = row["read_date"] and f"last good download {row['read_date']}"
    newest = row["last_match_date"] and f"matches to {row['last_match_date']}"
    return ", ".join(filter(None, [row["state"] != "good" and row["state"], read, newest]))


def _details(home: Home, health: Health) -> None:
    facts = [
        ("Last match", health.last_match_date),
        ("FIFA release", health.fifa_release_date),
        ("Squad values", health.squad_values_date),
        ("Last download", health.last_download),
        *((f"  {row['source']}", _source_state(row)) for row in states(health).rows),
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
