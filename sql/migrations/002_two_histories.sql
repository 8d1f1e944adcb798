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
    expected_away_goals double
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

delete from forecasts
where basis = 'backtest';

delete from snapshots
where kind = 'backfill' and method != 'nuts' and snapshot_date = last_day(snapshot_date);

delete from snapshot_ratings
where snapshot_id not in (select snapshots.snapshot_id from snapshots);

drop table elo_matches;

drop table elo_progress;

-- The draws behind the intervals of each system's newest snapshot.
create table snapshot_draws (
    snapshot_id integer not null, team_id text not null, draws float [] not null
);

-- The estimate behind each system's newest snapshot.
create table current_estimates (
    system text primary key,
    model text not null,
    estimate_key text not null,
    last_match_date date not null
);

insert into current_estimates
select
    system,
    model,
    estimate_key,
    last_match_date
from newest_forecasters;

alter table posteriors drop column warm_start;

alter table fits add column estimate_gap double;

-- A recipe is JSON: the settings and tournament classes that a forecaster was published with,
-- and some forecasts that it made then. One with no recipe makes no further forecast.
drop view newest_forecasters;

alter table forecasters add column inputs_key text;

alter table forecasters add column recipe text;

create view newest_forecasters as
select * from forecasters
qualify row_number() over (partition by system order by run_id desc) = 1;
