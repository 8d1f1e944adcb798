"""How the pipeline is doing. It is kept in `status.json`, which can be read during a run."""

import json
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any

from pitchrank.errors import PitchrankError
from pitchrank.files import replacing
from pitchrank.home import Home

SILENT_DAYS = 100
ON_REQUEST = ("backfill", "backtest", "retract", "restore")
"""Flows that take no snapshot. A mistake in asking for one is no fault of the pipeline."""


@dataclass
class RunRecord:
    flow: str
    started_at: str
    outcome: str = "running"
    message: str = ""
    run_id: int | None = None
    is_retracted: bool = False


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
    analyst_files: list[str] = field(default_factory=list)
    stopped_after_days: int = 9

    @classmethod
    def read(cls, home: Home) -> "Health":
        if not home.status.exists():
            return cls()
        try:
            stored = json.loads(home.status.read_bytes())
            return cls(**stored | {"runs": [RunRecord(**run) for run in stored["runs"]]})
        except (ValueError, TypeError, KeyError) as error:
            raise PitchrankError(
                f"{home.status} cannot be read. The next run writes it again."
            ) from error

    def write(self, home: Home) -> None:
        with replacing(home.status) as partial:
            partial.write_text(json.dumps(asdict(self), indent=1), "utf-8")

    def mark_killed(self) -> None:
        """Call this when no run holds the writer's lock."""
        for run in self.runs:
            if run.outcome == "running":
                run.outcome, run.message = "killed", "It was ended before it could finish."

    def faults(self, day: date) -> list[str]:
        """What makes the pipeline unhealthy."""
        faults = list(self.problems)
        ended = (r for r in self.runs if r.outcome != "running" and r.flow not in ON_REQUEST)
        if (last := next(ended, None)) and last.outcome in ("failed", "killed"):
            faults = [fault for fault in faults if last.message not in fault]
            faults.insert(0, f"The last run {_ending(last)}: {last.message}")
        if self.last_download is None:
            faults.append("No download has been stored. Start with `pitchrank run`.")
        elif (days := _age(self.last_download, day)) < -1:
            faults.append(
                f"The last run is dated {self.last_download}, in the future. Check the clock, and "
                "run again: that sets aside what was published under a wrong date."
            )
        elif days > self.stopped_after_days:
            faults.append(
                f"Runs have stopped: the feed was last read {days} days ago. "
                "Check that `pitchrank serve` or your worker is running."
            )
        return faults

    def warnings(self, day: date) -> list[str]:
        """What a reader should know, though nothing is broken."""
        newest = {"results feed": self.last_match_date, "FIFA feed": self.fifa_release_date}
        warnings = [
            f"The {feed} has been silent for {_age(last, day)} days, since {last}."
            for feed, last in newest.items()
            if last and _age(last, day) >= SILENT_DAYS
        ]
        if self.last_download and not self.fifa_release_date:
            warnings.append("No FIFA release is stored, so nothing is compared with FIFA.")
        if self.squad_values_date and _age(self.squad_values_date, day) >= SILENT_DAYS:
            warnings.append(
                f"The squad values end on {self.squad_values_date}, and count for less as they age."
            )
        warnings += self.edit_notices
        return warnings + [
            f"An analyst's changes to an earlier publication are kept in {name}."
            for name in self.analyst_files
        ]


def _age(stamp: str, day: date) -> int:
    return (day - date.fromisoformat(stamp[:10])).days


def _ending(run: RunRecord) -> str:
    return "was killed" if run.outcome == "killed" else "failed"
