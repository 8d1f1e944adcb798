"""How the pipeline is doing. It is kept in `status.json`, which can be read during a run."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime
from typing import Any

from pitchrank.errors import PitchrankError
from pitchrank.files import differing, replacing
from pitchrank.home import Home

SILENT_DAYS = 100
RUNS_KEPT = 20


@dataclass
class RunRecord:
    """A run that is `mistaken` was asked for something impossible, and changed nothing.

    One that `has_ranked` put a whole ranking in force, which makes up for any earlier failure.
    """

    flow: str
    started_at: str
    outcome: str = "running"
    message: str = ""
    run_id: int | None = None
    is_retracted: bool = False
    has_ranked: bool = True


@dataclass
class Health:
    """`runs` is newest first. `problems` last until a later run clears them."""

    runs: list[RunRecord] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    last_download: str | None = None
    last_match_date: str | None = None
    fifa_release_date: str | None = None
    squad_values_date: str | None = None
    quarantined_rows: int = 0
    fits: list[dict[str, Any]] = field(default_factory=list)
    edit_notices: list[str] = field(default_factory=list)
    sources: list[dict[str, Any]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    disputes: list[dict[str, Any]] = field(default_factory=list)
    analyst_files: list[str] = field(default_factory=list)
    stopped_after_days: int = 9

    @classmethod
    def read(cls, home: Home) -> "Health":
        path = home.status if home.status.exists() else home.outdated_status
        if not path.exists():
            return cls()
        try:
            stored = json.loads(path.read_bytes())
            health = cls(**stored | {"runs": [RunRecord(**run) for run in stored["runs"]]})
        except (ValueError, TypeError, KeyError) as error:
            raise PitchrankError(f"{path} cannot be read. The next run writes it again.") from error
        if path == home.outdated_status:
            changed = f"{datetime.fromtimestamp(path.stat().st_ctime, UTC):%Y-%m-%d %H:%M:%S}"
            message = "It could not even write its status. Check that the disk has space."
            health.runs.insert(0, RunRecord("weekly", changed, "failed", message))
        return health

    def write(self, home: Home) -> None:
        """If that fails, the old file is renamed as outdated, which takes no space on the disk."""
        try:
            with replacing(home.status) as partial:
                partial.write_text(json.dumps(asdict(self), indent=1), "utf-8")
        except OSError:
            with suppress(OSError):
                home.status.rename(home.outdated_status)
            raise
        home.outdated_status.unlink(missing_ok=True)

    def begin(self, flow: str, started_at: str) -> RunRecord:
        """Add a run. Call this with the writer's lock."""
        self.mark_killed()
        failed = self.failed_run()
        kept = [run for at, run in enumerate(self.runs, 1) if at < RUNS_KEPT or run is failed]
        self.runs = [RunRecord(flow, started_at, has_ranked=False), *kept]
        return self.runs[0]

    def mark_killed(self) -> None:
        """Call this when no run holds the writer's lock."""
        for run in self.runs:
            if run.outcome == "running":
                run.outcome, run.message = "killed", "It was ended before it could finish."

    def failed_run(self) -> RunRecord | None:
        """The newest failure that neither a new ranking nor a run of its flow has made up for."""
        finished = set()
        for run in self.runs:
            if run.outcome in ("succeeded", "degraded"):
                if run.has_ranked:
                    break
                finished.add(run.flow)
            elif run.outcome in ("failed", "killed") and run.flow not in finished:
                return run
        return None

    def faults(self, day: date) -> list[str]:
        """What makes the pipeline unhealthy."""
        faults = list(self.problems)
        if failed := self.failed_run():
            faults = [fault for fault in faults if failed.message not in fault]
            faults.insert(0, f"The last {_ending(failed)}: {failed.message}")
        if self.last_download is None:
            faults.append("No download has been stored. Start with `pitchrank run`.")
        elif (days := _age(self.last_download, day)) < -1:
            faults.append(
                f"The last run is dated {self.last_download}, in the future. Check the clock, and "
                "run again: that sets aside what was published under a wrong date."
            )
        elif days > self.stopped_after_days:
            faults.append(
                f"Runs have stopped: no source has been read for {days} days. "
                "Check that `pitchrank serve` or your worker is running."
            )
        return faults

    def warnings(self, day: date) -> list[str]:
        """What a reader should know, though nothing is broken."""
        newest = {
            "Every source of results": self.last_match_date,
            "The FIFA feed": self.fifa_release_date,
        }
        warnings = [
            f"{feed} has been silent for {_age(last, day)} days, since {last}."
            for feed, last in newest.items()
            if last and _age(last, day) >= SILENT_DAYS
        ]
        if self.last_download and not self.fifa_release_date:
            warnings.append("No FIFA release is stored, so nothing is compared with FIFA.")
        if self.squad_values_date and _age(self.squad_values_date, day) >= SILENT_DAYS:
            warnings.append(
                f"The squad values end on {self.squad_values_date}, and count for less as they age."
            )
        warnings += self.doubts + self.edit_notices
        return warnings + [
            f"An analyst's changes to an earlier publication are kept in {name}."
            for name in self.analyst_files
        ]


def faults_on_disk(home: Home) -> list[str]:
    """What has gone wrong with the home's files since the last run, which no run has yet seen."""
    if not home.status.exists():
        return []
    if os.statvfs(home.folder).f_flag & os.ST_RDONLY:
        return [f"The disk of {home.folder} is read-only, so no run can write to it."]
    if not home.warehouse.exists():
        return ["The warehouse is missing. `pitchrank restore` lists the backups."]
    publication = home.current.resolve()
    try:
        manifest = json.loads((publication / "publication.json").read_bytes())
        spoilt = differing(publication, manifest.get("sizes", {}))
    except (OSError, ValueError):
        spoilt = ["publication.json"]
    spoilt += [link.name for link in (home.published, home.report) if not link.exists()]
    if not spoilt or publication != home.current.resolve():  # a run may just have replaced it
        return []
    return [f"The publication's {spoilt[0]} is missing or changed. Run `pitchrank publish`."]


def _age(stamp: str, day: date) -> int:
    return (day - date.fromisoformat(stamp[:10])).days


def _ending(run: RunRecord) -> str:
    command = "run" if run.flow == "weekly" else run.flow
    return f"{command} {'was killed' if run.outcome == 'killed' else 'failed'}"
