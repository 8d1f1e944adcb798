"""Writes the report's folder."""

from pathlib import Path

from pitchrank.health import Health


def write_report(database: Path, folder: Path, dataset: str, health: Health) -> None:
    folder.mkdir(parents=True)
    (folder / "index.html").write_text("<!doctype html><title>pitchrank</title>", "utf-8")
