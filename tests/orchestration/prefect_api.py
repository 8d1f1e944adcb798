"""What a person does in Prefect's UI, through its REST API."""

import json
from datetime import UTC, datetime, timedelta

import httpx

from tests.orchestration.processes import PATIENCE_SECONDS, eventually

FINAL = ("COMPLETED", "FAILED", "CRASHED", "CANCELLED")


class PrefectApi:
    def __init__(self, url):
        self.url = url
        self.client = httpx.Client(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False)

    def request(self, method, path, body=None):
        """Like Prefect's own clients, try again while the server says its database is busy."""

        def answered():
            reply = self.client.request(method, path, json=body)
            return reply.status_code != httpx.codes.SERVICE_UNAVAILABLE and reply

        return eventually(answered).raise_for_status()

    def post(self, path, **body):
        return self.request("POST", path, body).json()

    def deployments(self):
        """By name; empty while the server is down."""
        try:
            return {found["name"]: found for found in self.post("/deployments/filter")}
        except httpx.TransportError:
            return {}

    def trigger(self, name, **body):
        return self.post(f"/deployments/{self.deployments()[name]['id']}/create_flow_run", **body)

    def miss(self, name, days_ago):
        """A run as the scheduler left it, on a day when nothing was there to start it."""
        due = datetime.now(UTC) - timedelta(days=days_ago)
        state = {"type": "SCHEDULED", "state_details": {"scheduled_time": due.isoformat()}}
        return self.trigger(name, tags=["auto-scheduled"], state=state)

    def fire(self, name):
        """Schedule a deployment often, until the scheduler has started one run of it."""
        deployment = self.deployments()[name]["id"]
        soon = datetime.now(UTC) + timedelta(seconds=7)
        often = {"interval": 30, "anchor_date": soon.isoformat()}
        path = f"/deployments/{deployment}/schedules"
        [schedule] = self.request("POST", path, [{"schedule": often}]).json()

        def fired():
            runs = self.post(
                "/flow_runs/filter",
                deployments={"id": {"any_": [deployment]}},
                flow_runs={"state": {"type": {"not_any_": ["SCHEDULED"]}}},
            )
            return [run for run in runs if (run["created_by"] or {}).get("id") == schedule["id"]]

        run = eventually(fired)[0]
        self.request("DELETE", f"{path}/{schedule['id']}")
        return run

    def state(self, run):
        return self.request("GET", f"/flow_runs/{run['id']}").json()["state"]

    def ending(self, run):
        eventually(lambda: self.state(run)["type"] in FINAL)
        return self.state(run)

    def artifacts(self, run):
        found = self.post("/artifacts/filter", artifacts={"flow_run_id": {"any_": [run["id"]]}})
        return {one["key"]: one | {"rows": json.loads(one["data"])} for one in found}

    def log(self, run):
        ids = [run["id"]]
        records = self.post("/logs/filter", logs={"flow_run_id": {"any_": ids}})
        return "\n".join(record["message"] for record in records)
