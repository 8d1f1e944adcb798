"""The deployments that `deployments/prefect.yaml` defines."""

from collections.abc import Collection
from typing import Any

import yaml

from pitchrank.resources import PACKAGE


def definitions_text() -> str:
    """The file itself, for `prefect deploy`."""
    return (PACKAGE / "deployments" / "prefect.yaml").read_text(encoding="utf-8")


def definitions(datasets: Collection[str]) -> list[dict[str, Any]]:
    deployments = yaml.safe_load(definitions_text())["deployments"]
    return [entry for entry in deployments if entry["parameters"]["dataset"] in datasets]
