"""The `pitchrank` command."""

import io
import os
import sys
from collections.abc import Callable
from copy import copy
from typing import Annotated

import typer

from pitchrank import overheads
from pitchrank.cli import (
    forecasts,
    hosted,
    importing,
    progress,
    queries,
    records,
    runs,
    season,
    status,
)
from pitchrank.cli.output import tell
from pitchrank.errors import PitchrankError

COMMANDS: list[Callable[..., None]] = [
    runs.run,
    runs.demo,
    runs.publish,
    importing.import_,
    queries.table,
    queries.team,
    queries.movers,
    queries.why,
    queries.compare,
    records.records,
    records.head_to_head,
    queries.fifa,
    forecasts.fixtures,
    forecasts.predict,
    forecasts.simulate,
    season.seeding,
    season.opponents,
    queries.sql,
    queries.dictionary,
    queries.report,
    status.status,
    status.sources,
    runs.backtest,
    runs.backfill,
    runs.retract,
    runs.restore,
    runs.serve,
    runs.deployments,
    hosted.hosted,
]

app = typer.Typer(
    help="Rank national football teams, and track the ranking against FIFA's.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in COMMANDS:
    app.command(command.__name__.strip("_").replace("_", "-"))(command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pitchrank {version('pitchrank')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def _allow_any_letter() -> None:
    """Teams, cities and folders have accents, whatever the locale."""
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        # Python decodes arguments and paths as it starts, so only a new start can change how.
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONUTF8": "1"})
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal shows what it can. A file or a pipe gets every letter.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")


def _app_for(name: str) -> typer.Typer:
    """Typer prepares every command before it runs one, so give it only the one that is named."""
    narrowed, commands = copy(app), app.registered_commands
    narrowed.registered_commands = [each for each in commands if each.name == name] or commands
    return narrowed


def main() -> None:
    overheads.spare_the_collector()
    overheads.let_threads_sleep()
    overheads.share_freed_memory()
    _allow_any_letter()
    progress.start_log()
    try:
        _app_for("".join(sys.argv[1:2]))()
    except PitchrankError as error:
        sys.stdout.flush()
        tell(f"Error: {error}")
        sys.exit(1)
