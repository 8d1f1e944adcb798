"""A self-running ranking of national football teams, tracked against FIFA's."""

import os

# Prefect and Great Expectations read these at import, and send analytics without them.
os.environ.setdefault("DO_NOT_TRACK", "1")
os.environ.setdefault("PREFECT_SERVER_ANALYTICS_ENABLED", "false")
os.environ.setdefault("PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false")
os.environ.setdefault("GX_ANALYTICS_ENABLED", "false")
