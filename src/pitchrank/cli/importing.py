"""The command that turns another site's table of matches into edits."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from pitchrank.cli.options import DatasetOption, FormatOption, HomeOption
from pitchrank.cli.output import show
from pitchrank.files import typed_path
from pitchrank.home import Home
from pitchrank.query.listing import Listing
from pitchrank.text import counted

if TYPE_CHECKING:
    from pitchrank.steps.import_edits import Imported

LINES_NAMED = 8


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV of results or fixtures.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Write nothing.")] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="OURS=THEIRS", help="The file's heading for a column; repeatable."),
    ] = None,
    neutral: Annotated[
        bool | None,
        typer.Option(
            "--neutral/--hosted",
            help="Where no venue is known: neither team is at home, or the first is.",
            show_default=False,
        ),
    ] = None,
    tournament: Annotated[
        str | None, typer.Option(metavar="T", help="For rows with none. By default, Friendly.")
    ] = None,
    day_first: Annotated[
        bool | None,
        typer.Option("--day-first/--month-first", help="How to read 03/09/26.", show_default=False),
    ] = None,
    overrule: Annotated[
        bool, typer.Option("--overrule", help="Where a score differs, make the file's count.")
    ] = False,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Add the new matches in another site's table to your edits, and say how each row stands."""
    from pitchrank.matches.edits_file import unread_files
    from pitchrank.steps.import_edits import ImportOptions, import_edits

    pairs = [[part.strip() for part in each.split("=", 1)] for each in column or []]
    if any(len(pair) < 2 or not all(pair) for pair in pairs):
        raise typer.BadParameter("Write OURS=THEIRS, as in score=FT.", param_hint="--column")
    columns = {ours.lower(): theirs for ours, theirs in pairs}
    options = ImportOptions(columns, day_first, neutral, tournament, overrule, dry_run)
    place = Home.at(home, dataset)
    unread = list(unread_files(place))
    done = import_edits(place, typed_path(file), options)

    notes = [*_findings(done, overrule), *unread]
    count = counted(done.added, "row")
    if not done.added:
        notes.append("Nothing to add.")
    elif dry_run:
        notes.append(f"Nothing was written. Without --dry-run, {place.edits} gains {count}.")
    else:
        where = ["--home", str(home)] * bool(home) + ["--dataset", dataset] * (dataset != "men")
        command = shlex.join(["pitchrank", "publish", *where])
        notes.append(f"Added {count} to {place.edits}. To rank with them, run `{command}`.")
    rows = [
        {"line": line, "verdict": verdict.kind, "match": done.matches[line], "note": verdict.note}
        for line, verdict in done.verdicts.items()
    ]
    show(Listing(columns=list(rows[0]), rows=rows, title="", notes=notes), form)


def _findings(done: "Imported", overrule: bool) -> Iterator[str]:
    from pitchrank.matches.importing import NO_VENUE, Kind

    verdicts = done.verdicts.values()
    counts = Counter(verdict.kind for verdict in verdicts)
    yield ", ".join(f"{counts[kind]:,} {kind}" for kind in get_args(Kind)) + "."
    assumed = defaultdict(list)
    for line, verdict in done.verdicts.items():
        for assumption in verdict.assumed:
            assumed[assumption].append(str(line))
    for assumption, lines in assumed.items():
        more = f" and {len(lines) - LINES_NAMED:,} more" * (len(lines) > LINES_NAMED)
        named = f"line{'s' * (len(lines) > 1)} {', '.join(lines[:LINES_NAMED])}{more}"
        yield f"Assumed for {named}: {assumption}."
    different = [verdict for verdict in verdicts if verdict.kind == "different"]
    if not overrule and any(verdict.edit for verdict in different):
        yield "Where a score differs, ours stands. To make the file's count, give --overrule."
    if not all(verdict.edit for verdict in different):
        yield "Your own edits are never changed. Where one differs and is wrong, mend it by hand."
    if any(verdict.note == NO_VENUE for verdict in verdicts):
        yield (
            "Where nothing says who was at home, give --hosted if the first team was, or "
            "--neutral, or add a column for the country."
        )
    if counts["doubtful"]:
        yield "A doubtful row is never written. Mend it and import again, or enter it by hand."
