-- A run's changes in words: removals and corrections, then notices, then the newest additions.
with changes as (
    select * from match_changes
    where run_id = $run_id
),

described as (
    select
        kind,
        concat_ws(
            ', ', old_match_date,
            old_home_team || ' ' || old_home_score || '-' || old_away_score || ' ' || old_away_team,
            old_tournament, nullif(old_city, ''), nullif(old_country, ''),
            if(old_neutral, 'neutral', null), 'shoot-out won by ' || old_shootout_winner,
            if(old_awarded, 'awarded', null)
        ) as was,
        concat_ws(
            ', ', new_match_date,
            new_home_team || ' ' || new_home_score || '-' || new_away_score || ' ' || new_away_team,
            new_tournament, nullif(new_city, ''), nullif(new_country, ''),
            if(new_neutral, 'neutral', null), 'shoot-out won by ' || new_shootout_winner,
            if(new_awarded, 'awarded', null)
        ) as now,
        if(kind = 'added', 3, 1) as priority,
        match_date
    from changes
    union all
    select
        kind,
        '' as was,
        message as now,
        2 as priority,
        null as match_date
    from notices
    where run_id = $run_id
)

select
    kind,
    was,
    now
from described
order by priority asc, match_date desc, was asc, now asc
limit $top;
