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

-- Squad values cannot be undone like that. If new ones may be why a ranking was held back, the
-- guard has no data that it passed, and compares the next run with the ranking in force.
delete from guarded_matches
where
    'guard' in (select problems.topic from problems)
    and (
        select max(downloads.run_id) from downloads
        where downloads.feed = 'squads'
    ) > (select max(current_estimates.run_id) from current_estimates);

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

-- What each source says of each match or, with no score, of a fixture, and the run that stored it.
create table claims (
    source text not null,
    run_id integer not null,
    match_date date not null,
    home_team text not null,
    away_team text not null,
    home_score integer,
    away_score integer,
    tournament text not null,
    city text not null,
    country text not null,
    neutral boolean not null,
    shootout_winner text,
    awarded boolean not null default false,
    month_only boolean not null default false
);

insert into claims by name
select
    * exclude (tournament_class, home_confederation, away_confederation),
    'feed' as source,
    0 as run_id
from feed_matches;

insert into claims by name
select
    * exclude (tournament_class, home_confederation, away_confederation),
    'feed' as source,
    0 as run_id
from fixtures;

drop view feed_matches;

drop table overruled_matches;

create view feed_matches as
select * exclude (source, run_id, month_only) from claims
where source = 'feed' and home_score is not null;

-- The day on which each source was last read and accepted.
create table source_reads (source text primary key, read_on date not null);

-- What reconciling makes of the claims. An awarded match may have the score that was played.
alter table matches add column confirmed boolean default false;

alter table matches add column played_home_score integer;

alter table matches add column played_away_score integer;

alter table fixtures add column month_only boolean default false;

alter table fixtures add column source text default 'feed';

create table match_claims (
    source text not null,
    match_id bigint,
    match_date date not null,
    home_team text not null,
    away_team text not null,
    home_score integer not null,
    away_score integer not null,
    tournament text not null,
    city text not null,
    country text not null,
    neutral boolean not null,
    doubt text
);

create table match_disputes (
    match_id bigint not null,
    field text not null,
    chosen text not null,
    other text not null,
    chosen_source text not null,
    other_source text not null,
    reason text not null
);

-- Whether the user's edits made a change.
alter table match_changes add column is_edit boolean default false;

-- The last download of each feed that a ranking still on record was made from.
create view good_downloads as
with standing as (
    select * from runs
    where flow != 'retract' and run_id not in (select retractions.run_id from retractions)
),

ranked as (
    select max(run_id) as run_id from standing
    where run_id in (select snapshots.run_id from snapshots)
)

select downloads.* from downloads
inner join standing on downloads.run_id = standing.run_id
where
    standing.run_id <= (select ranked.run_id from ranked)
    or (standing.flow = 'weekly' and standing.outcome in ('succeeded', 'degraded'))
qualify downloads.run_id = max(downloads.run_id) over (partition by downloads.feed);

-- A forecast stands for a match under any source's date for it.
drop view matched_forecasts;

create view matched_forecasts as
with dates as (
    select
        match_id,
        match_date
    from matches
    union
    select
        match_id,
        match_date
    from match_claims
),

played as (
    select
        matches.match_id,
        dates.match_date,
        home.team_id as home_team_id,
        away.team_id as away_team_id
    from matches
    inner join dates on matches.match_id = dates.match_id
    inner join teams as home on matches.home_team = home.team
    inner join teams as away on matches.away_team = away.team
    where dates.match_date >= (select min(forecasts.made_on) from forecasts)
),

candidates as (
    select
        played.match_id,
        forecasts.*,
        forecasts.forecaster_run_id in (select retractions.run_id from retractions) as is_retracted,
        played.home_team_id != forecasts.home_team_id as swapped,
        abs(played.match_date - forecasts.match_date) as days_moved
    from played
    inner join forecasts
        on
            least(played.home_team_id, played.away_team_id)
            = least(forecasts.home_team_id, forecasts.away_team_id)
            and greatest(played.home_team_id, played.away_team_id)
            = greatest(forecasts.home_team_id, forecasts.away_team_id)
            and abs(played.match_date - forecasts.match_date) <= 1
            and played.match_date >= forecasts.made_on
            and (
                played.match_date = forecasts.match_date
                or played.match_date > forecasts.last_match_date
            )
)

select
    match_id,
    basis,
    system,
    made_on,
    last_match_date,
    is_retracted,
    p_draw,
    if(swapped, p_away, p_home) as p_home,
    if(swapped, p_home, p_away) as p_away
from candidates
qualify row_number() over (
    partition by match_id, system
    order by is_retracted asc, days_moved asc, run_id desc, swapped asc
) = 1;

update problems set topic = 'source feed'
where topic = 'results';

-- The guard compares the scores that were played too.
alter table guarded_matches add column played_home_score integer;

alter table guarded_matches add column played_away_score integer;

create or replace view guardable_matches as
select
    * exclude (
        match_id, tournament_class, home_confederation, away_confederation, shootout_winner, source,
        confirmed
    )
from matches;

-- What other teams' matches did is stored in four parts, and a telling match belongs to one.
alter table rating_changes rename column other_matches to remaining_matches;

alter table rating_changes add column confederation_matches double default 0;

alter table rating_changes add column opponents_matches double default 0;

alter table rating_changes add column scale_shift double default 0;

alter table telling_matches add column evidence double;

alter table telling_matches add column cause text;
