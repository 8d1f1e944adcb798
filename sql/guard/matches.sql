-- The matches up to a day as the guard last passed them, but for those that the user's edits give
-- or have changed since a run, which are as they stand now.
with changed as (
    select
        unnest([old_match_date, new_match_date]) as match_date,
        unnest([old_home_team, new_home_team]) as home_team,
        unnest([old_away_team, new_away_team]) as away_team
    from match_changes
    where is_edit and run_id > $run_id
    union all
    select
        match_date,
        home_team,
        away_team
    from matches
    where source = 'edit'
),

edited as (
    select
        match_date,
        unnest([home_team, away_team]) as home_team,
        unnest([away_team, home_team]) as away_team
    from changed
)

select guarded_matches.* from guarded_matches
anti join edited using (match_date, home_team, away_team)
where guarded_matches.match_date <= $day
union all by name
select guardable_matches.* from guardable_matches
semi join edited using (match_date, home_team, away_team)
where guardable_matches.match_date <= $day;
