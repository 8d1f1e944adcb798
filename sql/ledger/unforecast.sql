-- What is still to be forecast, each with the forecaster to use: announced fixtures from the
-- newest, and matches that came unannounced from the last one that was published both before
-- their day and before the feed had them.
with announced as (
    select
        fixtures.* exclude (month_only, source),
        newest.system,
        newest.run_id as forecaster_run_id,
        newest.last_match_date,
        newest.estimate_key,
        'announced' as basis,
        cast($day as date) as made_on
    from fixtures
    cross join newest_forecasters as newest
    where
        fixtures.match_date >= $day
        and not fixtures.month_only
        and not exists (
            select 1 from forecasts
            inner join teams as home on forecasts.home_team_id = home.team_id
            inner join teams as away on forecasts.away_team_id = away.team_id
            where
                forecasts.forecaster_run_id = newest.run_id
                and forecasts.system = newest.system
                and forecasts.match_date = fixtures.match_date
                and forecasts.neutral = fixtures.neutral
                and home.team = fixtures.home_team
                and away.team = fixtures.away_team
        )
),

arrivals as (
    select
        match_date,
        home_team,
        away_team,
        min(run_id) as run_id
    from match_changes
    where kind = 'added' and run_id > (select min(forecasters.run_id) from forecasters)
    group by all
),

arrived as (
    select
        matches.* exclude (
            match_id, home_score, away_score, shootout_winner, awarded, source, confirmed,
            played_home_score, played_away_score
        ),
        forecasters.system,
        forecasters.run_id as forecaster_run_id,
        forecasters.last_match_date,
        forecasters.estimate_key,
        'arrived' as basis,
        forecasters.made_on
    from matches
    inner join arrivals
        on
            matches.match_date = arrivals.match_date
            and matches.home_team = arrivals.home_team
            and matches.away_team = arrivals.away_team
    inner join forecasters
        on matches.match_date > forecasters.made_on and arrivals.run_id > forecasters.run_id
    where
        matches.match_date <= $day
        and forecasters.run_id not in (select retractions.run_id from retractions)
        and not exists (
            select 1 from matched_forecasts
            where
                matched_forecasts.match_id = matches.match_id
                and matched_forecasts.system = forecasters.system
        )
    qualify row_number() over (
        partition by matches.match_id, forecasters.system order by forecasters.run_id desc
    ) = 1
)

select * from announced
union all by name
select * from arrived;
