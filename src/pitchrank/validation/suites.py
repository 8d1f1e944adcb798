"""Run the Great Expectations suites in expectations/ on a DataFrame."""

import json
import os
import warnings
from dataclasses import dataclass
from typing import Any

import pandas as pd

from pitchrank.errors import PitchrankError
from pitchrank.resources import PACKAGE

RESULT_FORMAT = {"result_format": "COMPLETE", "partial_unexpected_count": 0}


@dataclass(frozen=True)
class Failure:
    """An unmet expectation: its description, and the index labels of the rows at fault, if any."""

    reason: str
    rows: list[Any]


def check(frame: pd.DataFrame, suite: str) -> list[Failure]:
    """The failures of expectations/<suite>.json, in the suite's order."""
    stated = json.loads((PACKAGE / "expectations" / f"{suite}.json").read_text("utf-8"))
    failures = []
    for result in _validate(frame.reset_index(drop=True), stated):
        expectation = result.expectation_config
        reason = expectation.description or _name(expectation)
        if crash := _crash(result.exception_info):
            raise PitchrankError(
                f"The check '{reason}' in the suite {suite} could not run: {crash}. "
                "This is a fault in pitchrank, not in the data: please report it."
            )
        if not result.success:
            places = result.result.get("unexpected_index_list") or []
            failures.append(Failure(reason, frame.index[places].tolist()))
    return failures


def require(frame: pd.DataFrame, suite: str) -> None:
    if failures := check(frame, suite):
        named = (f.reason + (f" (rows: {len(f.rows):,})" if f.rows else "") for f in failures)
        raise PitchrankError(
            f"The output failed the checks in {suite}: {'; '.join(named)}. "
            "The last publication stays. This is a fault in pitchrank: please report it."
        )


def _validate(frame: pd.DataFrame, stated: dict[str, Any]) -> list[Any]:
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    with warnings.catch_warnings(action="ignore"):
        # Imported here because it takes seconds, and a run with nothing new has no need of it.
        import great_expectations as gx
        from great_expectations.data_context.types import base

        config = base.DataContextConfig(
            store_backend_defaults=base.InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
            progress_bars=base.ProgressBarsConfig(globally=False),
            analytics_enabled=False,
        )
        context = gx.get_context(project_config=config, mode="ephemeral")
        asset = context.data_sources.add_pandas("pitchrank").add_dataframe_asset("frame")
        batch = asset.add_batch_definition_whole_dataframe("whole").get_batch({"dataframe": frame})
        numbered = [
            expectation | {"meta": {"place": place}}
            for place, expectation in enumerate(stated["expectations"])
        ]
        suite = gx.ExpectationSuite(name=stated["name"], expectations=numbered)
        results = batch.validate(suite, result_format=RESULT_FORMAT).results
    return sorted(results, key=lambda result: result.expectation_config.meta["place"])


def _name(expectation: Any) -> str:
    columns = (value for key, value in expectation.kwargs.items() if key.startswith("column"))
    return " ".join(map(str, [expectation.type, *columns]))


def _crash(info: dict[str, Any] | None) -> str | None:
    """An exception is reported either directly or under the metric that raised it."""
    reports = [info] if info and "raised_exception" in info else (info or {}).values()
    return next((str(r["exception_message"]) for r in reports if r["raised_exception"]), None)
