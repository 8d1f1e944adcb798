-- What is still to be forecast, each with the estimate to use: announced fixtures from the newest
-- estimate, and matches that came unannounced from the last one published before their day.
with announced as (
    select
        fixtures.*,
        newest.system,
        newest.last_match_date,
        newest.estimate_key,
        'announced' as basis,
        cast($day as date) as made_on
    from fixtures
    cross join newest_forecasters as newest
    where
        fixtures.match_date >= $day
        and not exists (
            select 1 from forecasts
            inner join teams as home on forecasts.home_team_id = home.team_id
            inner join teams as away on forecasts.away_team_id = away.team_id
            where
                forecasts.estimate_key = newest.estimate_key
                and forecasts.system = newest.system
                and forecasts.match_date = fixtures.match_date
                and forecasts.neutral = fixtures.neutral
                and home.team = fixtures.home_team
                and away.team = fixtures.away_team
        )
),

arrived as (
    select
        matches.* exclude (match_id, home_score, away_score, shootout_winner),
        forecasters.system,
        forecasters.last_match_date,
        forecasters.estimate_key,
        'arrived' as basis,
        forecasters.made_on
    from matches
    inner join forecasters on matches.match_date > forecasters.made_on
    where
        matches.match_date <= $day
        and not exists (
            select 1 from matched_forecasts
            where
                matched_forecasts.match_id = matches.match_id
                and matched_forecasts.system = forecasters.system
                and matched_forecasts.basis != 'backtest'
        )
    qualify row_number() over (
        partition by matches.match_id, forecasters.system order by forecasters.run_id desc
    ) = 1
)

select * from announced
union all
select * from arrived;
