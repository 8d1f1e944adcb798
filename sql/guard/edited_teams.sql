-- The teams whose matches the user's edits have changed since a run.
with edited as (
    select
        matches.match_date,
        matches.home_team,
        matches.away_team
    from matches
    where matches.source = 'edit'
    union
    select
        overruled_matches.match_date,
        overruled_matches.home_team,
        overruled_matches.away_team
    from overruled_matches
)

select distinct unnest([edited.home_team, edited.away_team]) as team
from edited
inner join match_changes using (match_date, home_team, away_team)
where match_changes.run_id > $run_id;
