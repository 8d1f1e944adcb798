-- The runs that have not put a publication in force. Their snapshots, forecasts and chances are not
-- yet on record, and are deleted if the run ends without one.
create table pending_runs (run_id integer primary key);

-- A backfill gives way to a later one of the same system and date.
create view replaced_snapshots as
select snapshot_id from snapshots
where kind = 'backfill'
qualify snapshot_id < max(snapshot_id) over (partition by system, snapshot_date);

-- The guard keeps the data that it last passed, and the spellings that it was read with. At first
-- that is the stored matches, with the changes since the last ranking undone.
create view guardable_matches as
select
    match_date,
    home_team,
    away_team,
    home_score,
    away_score,
    tournament,
    city,
    country,
    neutral,
    awarded
from matches;

create table guarded_matches as
with unranked as (
    select * from match_changes
    where run_id > (select max(current_estimates.run_id) from current_estimates)
),

ever as (
    select * from guardable_matches
    union all
    select
        old_match_date,
        old_home_team,
        old_away_team,
        old_home_score,
        old_away_score,
        old_tournament,
        old_city,
        old_country,
        old_neutral,
        coalesce(old_awarded, false) as awarded
    from unranked
    where kind != 'added'
)

select * from ever
except all
select
    new_match_date,
    new_home_team,
    new_away_team,
    new_home_score,
    new_away_score,
    new_tournament,
    new_city,
    new_country,
    new_neutral,
    coalesce(new_awarded, false) as awarded
from unranked;

create table guarded_squad_values as select * from squad_values;

create table guarded_names as select * from team_names;

drop view current_estimates;

alter table published_estimates drop column accepted_key;

create view current_estimates as
select * from published_estimates
where run_id not in (select retractions.run_id from retractions)
qualify row_number() over (partition by system order by run_id desc) = 1;

-- Each state that was backed up, under a random name. A store notes the last that it was sent, and
-- takes nothing from a home that lacks it.
create table milestones (
    position integer not null,
    milestone text not null,
    state_key text not null
);
