"""Keeping each Elo system's history in step with the stored matches."""

from collections.abc import Collection
from datetime import date, timedelta

from pitchrank.database import Database
from pitchrank.keys import content_key
from pitchrank.ratings.elo import Elo, Table
from pitchrank.ratings.system import Estimate
from pitchrank.resources import code_key
from pitchrank.warehouse.feeds import matches_since


def update(db: Database, name: str, rules: Elo, registry_key: str) -> int:
    """Rate from the first day that changed, and count the matches whose ratings are new."""
    rules_key = content_key(rules.model_dump_json(), registry_key, code_key())
    progress = db.rows("select * from elo_progress where system = $name", name=name)
    same_rules = progress and progress[0]["rules_key"] == rules_key
    since = progress[0]["stale_from"] if same_rules else date.min
    if since is None:
        return 0
    matches = matches_since(db, since)
    ratings = rules.rate(matches, _table(db, name, since))
    rated = matches[["match_id", "match_date", "home_team", "away_team"]].join(ratings)
    with db.transaction():
        values = {"system": name, "rules_key": rules_key, "since": since, "rated": rated}
        return int(db.value("queries/store_elo.sql", **values))


def forget_others(db: Database, names: Collection[str]) -> None:
    """Drop the history of rule sets that have left the settings."""
    for name in set(db.column("select system from elo_progress")) - set(names):
        db.run("queries/forget_elo.sql", system=name)


def estimate(db: Database, name: str, rules: Elo, day: date) -> Estimate:
    """The stored ratings at the end of a day."""
    morrow = day + timedelta(days=1)
    rated = db.frame("queries/elo_rated.sql", system=name, day=morrow)
    return rules.calibrate(_table(db, name, morrow), rated)


def _table(db: Database, name: str, day: date) -> Table:
    rows = db.run("queries/elo_table.sql", system=name, day=day).fetchall()
    return Table(
        {team: rating for team, rating, _ in rows}, {team: count for team, _, count in rows}
    )
