-- The restated history. All of it follows from the stored feeds and the settings.
-- A system's `inputs_key` covers its whole past; a month's covers its table or its backtest.
create table restatements (system text primary key, inputs_key text not null);

create table restated_months (
    system text not null,
    month date not null,
    part text not null,
    inputs_key text not null,
    last_match_date date not null,
    method text not null
);

create table restated_ratings (
    system text not null,
    month date not null,
    team text not null,
    confederation text,
    match_count integer not null,
    rank integer not null,
    rating double not null,
    rating_sd double,
    rating_low double,
    rating_high double,
    rank_low integer,
    rank_high integer,
    p_best double,
    attack double,
    defence double,
    inconsistency double
);

create table rating_changes (
    system text not null,
    month date not null,
    team text not null,
    matches_played integer not null,
    rating double not null,
    rating_change double not null,
    own_matches double not null,
    other_matches double not null default 0,
    time double not null default 0,
    squads double not null default 0
);

create table match_ratings (
    system text not null,
    month date not null,
    match_id bigint not null,
    home_rating double not null,
    away_rating double not null,
    home_change double not null,
    away_change double not null,
    p_home double not null,
    p_draw double not null,
    p_away double not null,
    expected_home_goals double,
    expected_away_goals double,
    surprise double
);

create table telling_matches (
    system text not null,
    month date not null,
    team text not null,
    match_id bigint not null,
    effect double not null
);

create table backtest_forecasts (
    system text not null,
    month date not null,
    match_id bigint not null,
    p_home double not null,
    p_draw double not null,
    p_away double not null
);

-- The months that a backfill or a backtest asked for, beyond those that every run restates.
create table requests (
    system text not null,
    part text not null,
    month date not null,
    primary key (system, part, month)
);

-- Month-end backfills and backtests become requests, which the next run restates.
insert into requests
select
    system,
    'table' as part,
    cast(date_trunc('month', snapshot_date) as date) as month
from snapshots
where kind = 'backfill'
union
select
    system,
    'backtest' as part,
    cast(date_trunc('month', match_date) as date) as month
from forecasts
where basis = 'backtest';

delete from snapshots
where kind = 'backfill' and method != 'nuts' and snapshot_date = last_day(snapshot_date);

delete from snapshot_ratings
where snapshot_id not in (select snapshots.snapshot_id from snapshots);

drop table elo_matches;

drop table elo_progress;

-- The draws behind the intervals of each system's newest snapshot.
create table snapshot_draws (
    snapshot_id integer not null, team_id text not null, draws float[] not null
);

-- The runs that have been withdrawn. What they made stays on record, and counts nowhere.
create table retractions (
    run_id integer primary key, retracted_by integer not null, reason text not null
);

-- The estimates behind each system's snapshots. `settings_key` covers all that a user chose, and
-- `accepted_key` names a revision of the past that has passed the guard since.
create table published_estimates (
    run_id integer not null,
    system text not null,
    model text not null,
    estimate_key text not null,
    last_match_date date not null,
    settings_key text,
    accepted_key text,
    primary key (run_id, system)
);

insert or ignore into published_estimates by name
select * exclude (made_on) from forecasters;

create view current_estimates as
select * from published_estimates
where run_id not in (select retractions.run_id from retractions)
qualify row_number() over (partition by system order by run_id desc) = 1;

alter table posteriors drop column warm_start;

alter table fits add column estimate_gap double;

-- A recipe is JSON: the settings and tournament classes that a forecaster was published with,
-- and some forecasts that it made then. One with no recipe makes no further forecast.
drop view newest_forecasters;

alter table forecasters add column inputs_key text;

alter table forecasters add column recipe text;

create view newest_forecasters as
select * from forecasters
where run_id not in (select retractions.run_id from retractions)
qualify row_number() over (partition by system order by run_id desc) = 1;

-- A forecast names its forecaster by that one's run, with which it stands or falls.
drop view matched_forecasts;

create table traced_forecasts as
select
    forecasts.*,
    coalesce((
        select max(forecasters.run_id) from forecasters
        where
            forecasters.system = forecasts.system
            and forecasters.estimate_key = forecasts.estimate_key
            and forecasters.run_id <= forecasts.run_id
    ), forecasts.run_id) as forecaster_run_id
from forecasts
where forecasts.basis != 'backtest';

drop table forecasts;

alter table traced_forecasts rename to forecasts;

-- The forecast that stands for each played match, turned to face the way that the match does.
-- A retracted one stands only if there is no other.
create view matched_forecasts as
with played as (
    select
        matches.match_id,
        matches.match_date,
        home.team_id as home_team_id,
        away.team_id as away_team_id
    from matches
    inner join teams as home on matches.home_team = home.team
    inner join teams as away on matches.away_team = away.team
    where matches.match_date >= (select min(forecasts.made_on) from forecasts)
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

-- A match may be awarded, and may come from the user's edits.
alter table matches add column awarded boolean default false;

alter table matches add column source text default 'feed';

alter table match_changes add column old_awarded boolean;

alter table match_changes add column new_awarded boolean;

-- The feed's matches that an edit has replaced or removed.
create table overruled_matches as
select * exclude (match_id, source) from matches
where false;

-- The matches as the feed gave them. The next download is compared with these.
create view feed_matches as
select * exclude (match_id, source) from matches
where source = 'feed'
union all by name
select * from overruled_matches;

-- What there is to say about the edits in force.
create table edit_notices (kind text not null, message text not null);

-- The date of the feed's last match, after each run that stored results.
create table feed_ends (run_id integer not null, last_match_date date not null);

-- Whether a release came from a fifa_rankings.csv, and not from FIFA's archive or API.
alter table fifa_rankings add column from_table boolean default false;

update fifa_rankings set from_table = true
where 'fifa_rankings.csv' in (select downloads.file from downloads);

-- What each team's best players were worth, in euros, as known from a day on.
create table squad_values (value_date date not null, team text not null, value double not null);

-- The chances that runs have published for tournaments. `snapshot_id` names the ratings that were
-- used, and `inputs_key` covers those, the tournament's file and its matches so far.
create table simulations (
    run_id integer not null,
    tournament text not null,
    name text not null,
    as_of date not null,
    snapshot_id integer not null,
    inputs_key text not null,
    team_id text not null,
    stage text not null,
    stage_number integer not null,
    chance double not null
);

-- A retraction withdraws a run's own chances, and any that rest on its ratings.
create view standing_simulations as
select simulations.* from simulations
inner join snapshots on simulations.snapshot_id = snapshots.snapshot_id
where
    simulations.run_id not in (select retractions.run_id from retractions)
    and snapshots.run_id not in (select retractions.run_id from retractions);

-- A match's id gets 49 bits, and so at most 15 digits: all that a spreadsheet keeps.
update matches set match_id = match_id >> 14;
