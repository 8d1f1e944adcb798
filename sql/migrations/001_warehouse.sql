-- What was run, and what is wrong now.
create sequence run_ids;

create table runs (
    run_id integer not null default nextval('run_ids'),
    flow text not null,
    as_of date not null,
    started_at timestamp not null,
    finished_at timestamp,
    outcome text not null,
    message text,
    pitchrank_version text not null
);

create table problems (topic text primary key, message text not null);

-- The accepted downloads.
create table feeds (feed text primary key, inputs_key text not null, recheck_on date);

create table downloads (
    run_id integer not null,
    feed text not null,
    file text not null,
    origin text not null,
    sha256 text not null
);

create table quarantine (
    feed text not null,
    file text not null,
    line integer,
    reason text not null,
    raw_text text
);

create table notices (run_id integer not null, kind text not null, message text not null);

-- Teams. A row stays when its team leaves the feed, since snapshots refer to it.
-- A team is established once the feed has had three of its matches, so not by a slip.
create table teams (
    team_id text not null,
    team text not null,
    in_registry boolean not null,
    is_established boolean not null
);

create table team_spells (
    team_id text not null,
    fifa_code text,
    confederation text,
    is_member boolean not null,
    start_date date not null,
    end_date date not null
);

create table team_names (name_key text not null, team_id text not null);

create table learnt_names (spelling text primary key, team text not null);

-- The feeds' content.
create table matches (
    match_id bigint not null,
    match_date date not null,
    home_team text not null,
    away_team text not null,
    home_score integer not null,
    away_score integer not null,
    tournament text not null,
    city text not null,
    country text not null,
    neutral boolean not null,
    tournament_class text not null,
    home_confederation text not null,
    away_confederation text not null,
    shootout_winner text
);

create table fixtures as
select * exclude (match_id, home_score, away_score, shootout_winner) from matches;

create table match_changes (
    run_id integer not null,
    kind text not null,
    match_date date,
    home_team text,
    away_team text,
    old_match_date date,
    new_match_date date,
    old_home_team text,
    new_home_team text,
    old_away_team text,
    new_away_team text,
    old_home_score integer,
    new_home_score integer,
    old_away_score integer,
    new_away_score integer,
    old_tournament text,
    new_tournament text,
    old_city text,
    new_city text,
    old_country text,
    new_country text,
    old_neutral boolean,
    new_neutral boolean,
    old_shootout_winner text,
    new_shootout_winner text
);

create table fifa_rankings (
    release_date date not null,
    team text not null,
    fifa_code text,
    rank integer,
    points double
);

-- Elo. Ratings from stale_from onward no longer follow from the stored matches.
create table elo_progress (system text primary key, rules_key text not null, stale_from date);

create table elo_matches (
    system text not null,
    match_id bigint not null,
    match_date date not null,
    home_team text not null,
    away_team text not null,
    home_before double not null,
    home_after double not null,
    home_count integer not null,
    away_before double not null,
    away_after double not null,
    away_count integer not null
);

-- Fits. An estimate is JSON: {"teams": {column: {team: value}}, "parameters": {name: value}}.
create table estimates (
    estimate_key text not null, estimate text not null, stored_on date not null
);

create sequence fit_ids;

create table fits (
    fit_id integer not null default nextval('fit_ids'),
    run_id integer not null,
    system text not null,
    model text not null,
    as_of date not null,
    fit_key text not null,
    last_match_date date not null,
    outcome text not null,
    settings text not null,
    versions text not null,
    seed bigint not null,
    attempts integer not null,
    max_rhat double,
    min_ess double,
    divergences integer,
    seconds double not null
);

-- Draws are little-endian 32-bit floats, draw by draw, in the order of the estimate's teams.
create table posteriors (
    fit_id integer not null,
    estimate text not null,
    draws blob not null,
    warm_start text
);

-- Snapshots.
create sequence snapshot_ids;

create table snapshots (
    snapshot_id integer not null default nextval('snapshot_ids'),
    run_id integer not null,
    system text not null,
    snapshot_date date not null,
    revision integer not null,
    kind text not null,
    method text not null,
    last_match_date date not null,
    inputs_key text not null,
    fit_id integer
);

create table snapshot_ratings (
    snapshot_id integer not null,
    team_id text not null,
    confederation text,
    status text not null,
    match_count integer not null,
    rank integer,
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

-- Forecasts. A forecaster is the estimate that a system published on a day.
create table forecasters (
    run_id integer not null,
    system text not null,
    model text not null,
    made_on date not null,
    last_match_date date not null,
    estimate_key text not null
);

create view newest_forecasters as
select * from forecasters
qualify row_number() over (partition by system order by run_id desc) = 1;

create table forecasts (
    run_id integer not null,
    basis text not null,
    system text not null,
    made_on date not null,
    last_match_date date not null,
    estimate_key text not null,
    match_date date not null,
    home_team_id text not null,
    away_team_id text not null,
    tournament text not null,
    neutral boolean not null,
    p_home double not null,
    p_draw double not null,
    p_away double not null
);

-- The forecast that stands for each played match, turned to face the way that the match does.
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
    p_draw,
    if(swapped, p_away, p_home) as p_home,
    if(swapped, p_home, p_away) as p_away
from candidates
qualify row_number() over (
    partition by match_id, system, basis = 'backtest'
    order by days_moved asc, run_id desc, swapped asc
) = 1;
