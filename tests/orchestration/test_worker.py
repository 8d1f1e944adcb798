"""The same definitions on a team's own server, from an installed package."""

import subprocess

import yaml

from pitchrank.home import Home
from pitchrank.sources.simulator import simulate
from pitchrank.steps.demo import settle
from tests.orchestration.processes import environment, started


def test_a_worker_collapses_missed_runs_and_runs_a_scheduled_one(
    installed_wheel, team_server, tmp_path
):
    home = Home.at(tmp_path / "home", "women")
    source = settle(home, simulate(teams=24, years=3, matches_per_year=150))
    variables = environment(
        tmp_path,
        PREFECT_API_URL=team_server.url,
        PITCHRANK_HOME=str(home.root),
        PREFECT_WORKER_QUERY_SECONDS="1",
        PYTHONDONTWRITEBYTECODE="",  # or each of a dozen processes compiles Prefect again
    )

    def call(program, *arguments):
        command = [installed_wheel / program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=variables, text=True)

    project = yaml.safe_load(call("pitchrank", "deployments"))
    for deployment in project["deployments"]:
        if deployment.get("schedules"):  # so that no schedule can reach the public feeds
            deployment["parameters"]["source"] = str(source)
    (tmp_path / "prefect.yaml").write_text(yaml.safe_dump(project))
    call("prefect", "work-pool", "create", "--type", "process", "pitchrank")
    call("prefect", "deploy", "--all", "--no-prompt")
    assert set(team_server.deployments()) == {entry["name"] for entry in project["deployments"]}
    missed = [team_server.miss("daily-women", days) for days in range(1, 8)]

    worker = [installed_wheel / "prefect", "worker", "start", "--pool", "pitchrank", "--limit", "2"]
    with started(worker, cwd=tmp_path, env=variables):
        endings = sorted(team_server.ending(run)["name"] for run in missed)
        assert endings == ["Completed"] + 6 * ["Skipped"]
        run = team_server.fire("daily-women")
        assert team_server.ending(run)["type"] == "COMPLETED"

    assert len(team_server.artifacts(run)["women-top-20"]["rows"]) == 20
    assert home.published.exists()
