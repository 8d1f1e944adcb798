"""The commands that run a flow."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import typer

from pitchrank.cli import checkable, layouts, progress
from pitchrank.cli.options import (
    DatasetOption,
    DatasetsOption,
    FormatOption,
    HomeOption,
    SourceOption,
    SystemsOption,
    chosen_datasets,
    day_option,
)
from pitchrank.cli.output import say, show
from pitchrank.clock import stamp, today
from pitchrank.errors import KeptBackError, MistakeError
from pitchrank.fifa import listings as fifa
from pitchrank.files import typed_path
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.query import tables
from pitchrank.query.connection import connect, find_system
from pitchrank.query.listing import dated
from pitchrank.text import counted

Since = Annotated[date, day_option("--from", "The first day, or month.", starts=True)]
Until = Annotated[
    date | None, day_option("--to", "The last day, or month. By default, as late as can be.")
]
NoRefit = Annotated[bool, typer.Option("--no-refit", help="Rate without sampling.")]
AcceptChanges = Annotated[
    bool, typer.Option("--accept-changes", help="Let this run through the gates and the guard.")
]
TakeOver = Annotated[
    bool,
    typer.Option("--take-over", help="Upload even to stores that hold history this home lacks."),
]


def run(
    source: SourceOption = None,
    as_of: Annotated[
        date | None, day_option("--as-of", "Date the snapshot, and hide later matches from it.")
    ] = None,
    no_refit: NoRefit = False,
    force_refit: Annotated[
        bool, typer.Option("--force-refit", help="Refit even with no new match.")
    ] = False,
    accept_changes: AcceptChanges = False,
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Download, validate, store, rate and publish: the weekly flow."""
    if no_refit and force_refit:
        raise typer.BadParameter("Give --no-refit or --force-refit, not both.")
    _weekly(
        Home.at(home, dataset),
        source=source,
        as_of=as_of,
        refit=not no_refit,
        force_refit=force_refit,
        accept_changes=accept_changes,
    )


def demo(home: HomeOption = None, dataset: DatasetOption = "men") -> None:
    """Run the weekly flow on a simulated world.

    It works in the folder `demo` under the home, and contacts no source.
    """
    from concurrent.futures import ThreadPoolExecutor

    from pitchrank.sampling import toolchain
    from pitchrank.steps.demo import demo_home

    where, source = demo_home(Home.at(home, dataset))
    with ThreadPoolExecutor() as pool:  # on a new machine, compiling is most of the wait
        pool.submit(toolchain.compile_side_by_side, toolchain.STAN_FOLDER.glob("*.stan"))
        _weekly(where, source=str(source))
    options = ["--home", str(where.root), *(["--dataset", dataset] if dataset != "men" else [])]
    say(f"\nThese teams are invented. To see more: pitchrank report {shlex.join(options)}")


def publish(
    accept_changes: AcceptChanges = False,
    take_over: TakeOver = False,
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Rate and publish what is stored, with no download and no sampling."""
    where = Home.at(home, dataset)
    summary = _call("publish", where, accept_changes=accept_changes, take_over=take_over)
    _summarise(where, summary, None)


def backfill(
    since: Since,
    until: Until = None,
    systems: SystemsOption = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Sample each month for its intervals. Slow.")
    ] = False,
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Restate more past months, each blind to later matches. It resumes if interrupted."""
    arguments = {"since": since, "until": until, "systems": systems, "exact": exact}
    say("\n".join(_call("backfill", Home.at(home, dataset), **arguments)))


def backtest(
    since: Since,
    until: Until = None,
    systems: SystemsOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the forecasts here, as CSV.")
    ] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Try a setting, such as window_years=8."),
    ] = None,
    baseline: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The system to compare with. By default, fifa."),
    ] = None,
    eve: Annotated[
        bool, typer.Option("--eve", help="Forecast each match from the day before it.")
    ] = False,
    calibration: Annotated[
        bool, typer.Option("--calibration", help="Show the calibration in place of the scores.")
    ] = False,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Forecast each month from the matches before it, and score it. `fifa` is a system here."""
    arguments = {"since": since, "until": until, "systems": systems, "changes": changes}
    path = out and str(typed_path(out).resolve())
    scores, bins = _call(
        "backtest", Home.at(home, dataset), out=path, baseline=baseline, eve=eve, **arguments
    )
    if calibration:
        show(bins, form)
    else:
        show(scores, form, layouts.SCORES)


def retract(
    run_ids: Annotated[list[int], typer.Argument(metavar="RUN...", help="As `status` shows it.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the record.")] = "",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Withdraw a bad run from every ranking, move and score. It stays on record, marked."""
    say("\n".join(_call("retract", Home.at(home, dataset), run_ids=run_ids, reason=reason)))


def restore(
    backup: Annotated[
        str | None, typer.Argument(help="A backup's name or folder, or `latest`.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--from", metavar="URL", help="Take it from a store that `back_up_to` named."),
    ] = None,
    take_over: TakeOver = False,
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Put back a backup, with its settings and edits, and publish it. Without one, list them."""
    from pitchrank.steps import restore as finding

    where = Home.at(home, dataset)
    if backup:
        with finding.found(where, backup, url) as path:
            say("\n".join(_call("restore", where, backup=str(path), take_over=take_over)))
        for problem in Health.read(where).problems:
            say(f"Warning: {problem}")
    else:
        say("\n".join(finding.listed(where, url)) or "There is no backup yet.")


def serve(
    datasets: DatasetsOption = None,
    source: SourceOption = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The local server's port.")] = 4200,
    home: HomeOption = None,
) -> None:
    """Run the schedules until stopped.

    A local Prefect server is started if none is configured.
    """
    from pitchrank.orchestration.serve import serve as serve_schedules

    serve_schedules(Home.at(home).root, chosen_datasets(datasets), port, source)


def deployments(
    scheduled: Annotated[
        bool, typer.Option("--scheduled", help="Only the four with a schedule.")
    ] = False,
) -> None:
    """Print the prefect.yaml for `prefect deploy`."""
    from pitchrank.orchestration.deployments import definitions_text

    print(definitions_text(scheduled), end="")


def _call(flow: str, home: Home, **arguments: Any) -> Any:
    from importlib import import_module

    from pitchrank.orchestration.session import prefect_session

    asked_at = stamp()
    try:
        with progress.shown(), prefect_session():
            run_flow = getattr(import_module(f"pitchrank.flows.{flow}"), flow)
            return run_flow(home=str(home.root), dataset=home.dataset, **arguments)
    except MistakeError:
        raise
    except Exception as error:
        from pitchrank.steps.outcomes import note_failure
        from pitchrank.steps.shortages import explained

        note_failure(home, flow, asked_at, error)
        with explained(home):
            raise


def _weekly(home: Home, **arguments: Any) -> None:
    try:
        summary = _call("weekly", home, **arguments)
    except KeptBackError as error:
        _summarise(home, error.summary, arguments.get("as_of"))
        raise
    _summarise(home, summary, arguments.get("as_of"))


def _summarise(home: Home, summary: Sequence[str], day: date | None) -> None:
    say("\n".join([*summary, f"Published {home.published}", ""]))
    with connect(home) as db:
        published = tables.Span.of(db, find_system(db, None)).last_published
        looked_back = day if day and published and day < published else None
        leaders = tables.ranking(db, day=looked_back, top=10)
        leaders = replace(leaders, notes=dated(leaders.rows[0])) if leaders.rows else leaders
        show(leaders, "table", layouts.RANKING, checkable.ranking)
        lacks_matches = bool(fifa.missing_matches(db))
    _warn(Health.read(home), summary, day or today(), lacks_matches)


def _warn(health: Health, summary: Sequence[str], day: date, lacks_matches: bool) -> None:
    """Say what needs action, unless the summary has, and where the other caveats are."""
    to_act_on = [*health.problems, *health.doubts, *health.edit_notices]
    for warning in to_act_on:
        if not any(warning in line for line in summary):
            say(f"Warning: {warning}")
    others = [warning for warning in health.warnings(day) if warning not in to_act_on]
    places = [f"`pitchrank status` has {counted(len(others), 'warning')}"] if others else []
    places += ["`pitchrank fifa` names the teams whose matches are missing"] * lacks_matches
    if places:
        say(f"{', and '.join(places)}.")
