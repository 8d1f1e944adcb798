"""The deployments that `deployments/prefect.yaml` defines."""

from collections.abc import Collection
from typing import Any

import yaml

from pitchrank.resources import PACKAGE

ON_REQUEST = "\n  # On request"


def definitions_text(only_scheduled: bool = False) -> str:
    """The file for `prefect deploy`."""
    text = (PACKAGE / "deployments" / "prefect.yaml").read_text(encoding="utf-8")
    return text.partition(ON_REQUEST)[0] if only_scheduled else text


def definitions(datasets: Collection[str]) -> list[dict[str, Any]]:
    """Those with a schedule come first."""
    deployments = yaml.safe_load(definitions_text())["deployments"]
    return [entry for entry in deployments if entry["parameters"]["dataset"] in datasets]
