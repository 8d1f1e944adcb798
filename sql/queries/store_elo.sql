-- Make a system's ratings from $since onward equal to `rated`, and count the matches rated anew.
-- Month-end snapshots that rested on the old ratings are marked, to be recomputed.
update snapshots set inputs_key = 'stale'
where system = $system and kind = 'backfill' and snapshot_date >= $since;

insert or replace into elo_progress values ($system, $rules_key, null);

delete from elo_matches
where
    system = $system
    and match_date >= $since
    and (
        match_id, home_before, home_after, home_count, away_before, away_after, away_count
    ) not in (
        select
            (
                rated.match_id,
                rated.home_before,
                rated.home_after,
                rated.home_count,
                rated.away_before,
                rated.away_after,
                rated.away_count
            ) as rating
        from rated
    );

insert into elo_matches by name
select
    rated.*,
    $system as system
from rated
where rated.match_id not in (
    select elo_matches.match_id from elo_matches
    where elo_matches.system = $system and elo_matches.match_date >= $since
);
