-- Each system's forecast of each played match. FIFA's counts only if its release was comparable.
with releases as (
    select distinct release_date from fifa_rankings
),

feed_days as (
    select distinct match_date from matches
    where source != 'edit'
),

-- The feed may since have filled the gap before an edit, unseen by a live forecast.
feed_ends_by_day as (
    select
        runs.as_of,
        arg_max(ends.last_match_date, ends.run_id) as last_match_date
    from warehouse.feed_ends as ends
    inner join warehouse.runs on ends.run_id = runs.run_id
    group by runs.as_of
),

made as (
    select * from warehouse.matched_forecasts
    where not is_retracted
    union all by name
    select
        tested.* exclude (month),
        'backtest' as basis,
        tested.month as made_on,
        months.last_match_date
    from warehouse.backtest_forecasts as tested
    inner join warehouse.restated_months as months
        on tested.system = months.system and tested.month = months.month
    where months.part = 'backtest'
)

select
    if(matched.basis = 'backtest', 'backtest', 'live') as record,
    matched.basis,
    matched.system,
    matched.made_on,
    matches.match_id,
    matches.match_date,
    matches.home_team,
    matches.away_team,
    matches.home_team_id,
    matches.away_team_id,
    matches.home_score,
    matches.away_score,
    matches.tournament,
    matched.p_home,
    matched.p_draw,
    matched.p_away
from made as matched
inner join matches on matched.match_id = matches.match_id
asof left join releases on matched.made_on >= releases.release_date
asof left join feed_days on matched.last_match_date >= feed_days.match_date
asof left join feed_ends_by_day as ends on matched.made_on >= ends.as_of
where
    matched.system != 'fifa'
    or is_comparable(
        releases.release_date,
        least(feed_days.match_date, if(matched.basis = 'backtest', null, ends.last_match_date))
    )
order by record, matched.system, matches.match_date, matches.match_id;
