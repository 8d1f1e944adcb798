"""Hold back a run whose ratings move far more than its new matches and settings explain.

New matches explain whatever they do. So the guard rates today's data only up to the last match that
the published ranking saw: any difference from that ranking comes from a revision of the past.
"""

import pandas as pd

from pitchrank.errors import RefusedError
from pitchrank.ratings.sequential import SequentialSystem
from pitchrank.steps.month_ends import newest_estimate
from pitchrank.steps.run import Run
from pitchrank.warehouse import estimates
from pitchrank.warehouse.estimates import Current

# In points. The largest real revision moved one team by 66, and the mean team by 3.
TEAM_LIMIT = 120
MEDIAN_LIMIT = 12
TEAMS_NAMED = 5


def guard(run: Run, accept_changes: bool) -> None:
    systems = run.systems_of(SequentialSystem)
    for name, published in estimates.current(run.db, systems).items():
        seen = run.history.through(published.last_match_date)
        if published.settings_key != run.settings_key(name) or seen.matches.empty:
            continue
        key = systems[name].estimate_key(seen)
        if key in (published.estimate_key, published.accepted_key):
            continue
        if not accept_changes:
            _require_explained(run, name, unexplained(run, name, published))
        run.db.run("estimates/accept.sql", run_id=published.run_id, system=name, key=key)
    run.set_problem("guard", None)


def unexplained(run: Run, name: str, published: Current) -> pd.Series:
    """Each ranked team's revision beyond the points of the matches that reached the feed late.

    A team whose matches the user has just edited is left out.
    """
    past = run.past(published.last_match_date)
    before = estimates.renamed(published.estimate, run.registry).teams["rating"]
    now = newest_estimate(run, name, run.systems[name], past).teams["rating"]
    ranked = past.schedule.teams[past.standing.is_ranked.nonzero()[0]]
    revisions = (now - before).reindex(ranked).dropna()
    revisions -= revisions.median()  # a shift of the whole scale moves no team
    values = {"system": name, "run_id": published.run_id, "day": published.last_match_date}
    late = pd.Series(run.db.mapping("restated/late_points.sql", **values), dtype=float)
    allowed = late.reindex(revisions.index, fill_value=0)
    edited = run.db.column("restated/edited_teams.sql", run_id=published.run_id)
    return (revisions - revisions.clip(-allowed, allowed)).drop(edited, errors="ignore")


def _require_explained(run: Run, name: str, moves: pd.Series) -> None:
    sizes = moves.abs().sort_values(ascending=False)
    if not (sizes.max() > TEAM_LIMIT or sizes.median() > MEDIAN_LIMIT):
        return
    named = ", ".join(f"{team} {moves[team]:+.0f}" for team in sizes.index[:TEAMS_NAMED])
    message = (
        f"The ranking was held back. Changes to past matches or squad values move {name} far more "
        f"than any new match or setting explains: {named} points, and {sizes.median():.0f} for a "
        "typical team. Look at those teams in the feed. If it is right, run once with "
        f"--accept-changes; if not, wait for it to be mended, or correct it in "
        f"{run.home.edits.name}."
    )
    run.set_problem("guard", message)
    raise RefusedError(message)
