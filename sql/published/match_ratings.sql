-- One row for each sequential system and match: the ratings and the forecast on its eve, and what
-- it did to both sides. Restated.
create table packed_match_ratings as
with sides as (
    select
        *,
        unnest([home_team_id, away_team_id]) as team_id
    from matches
),

numbered as (
    select
        match_id,
        team_id = home_team_id as is_home,
        cast(row_number() over (
            partition by team_id order by match_date, home_team, away_team, home_score, away_score
        ) as integer) as match_count
    from sides
),

counts as (
    select
        match_id,
        max(match_count) filter (where is_home) as home_count,
        max(match_count) filter (where not is_home) as away_count
    from numbered
    group by match_id
),

rated as (
    select
        *,
        home_rating + home_change as home_after,
        away_rating + away_change as away_after
    from warehouse.match_ratings
)

select
    rated.system,
    matches.match_id,
    matches.match_date,
    matches.home_team_id,
    matches.away_team_id,
    matches.home_team,
    matches.away_team,
    matches.home_score,
    matches.away_score,
    rounded_rating(rated.home_rating) as home_rating,
    rounded_rating(rated.away_rating) as away_rating,
    if(is_daily, rounded_step(rated.home_rating, home_after), rounded_points(home_change))
        as home_change,
    if(is_daily, rounded_step(rated.away_rating, away_after), rounded_points(away_change))
        as away_change,
    rounded_chance(rated.p_home, least(rated.p_home, rated.p_draw, rated.p_away)) as p_home,
    rounded_draw(rated.p_home, rated.p_draw, rated.p_away) as p_draw,
    rounded_chance(rated.p_away, least(rated.p_home, rated.p_draw, rated.p_away)) as p_away,
    rounded_goals(rated.expected_home_goals) as expected_home_goals,
    rounded_goals(rated.expected_away_goals) as expected_away_goals,
    round(rated.surprise, 2) as surprise,
    matches.dataset,
    -- For `elo_history`: each side's count of matches, and what rounding took from its new rating.
    if(is_daily, counts.home_count, null) as home_count,
    if(is_daily, counts.away_count, null) as away_count,
    if(is_daily, round(home_after - rounded_rating(home_after), 5), null) as home_rest,
    if(is_daily, round(away_after - rounded_rating(away_after), 5), null) as away_rest
from rated
inner join matches on rated.match_id = matches.match_id
inner join counts on rated.match_id = counts.match_id
left join systems on rated.system = systems.system
order by
    rated.system, matches.match_date, matches.home_team, matches.away_team, matches.home_score,
    matches.away_score;

create view match_ratings as
select * exclude (home_count, away_count, home_rest, away_rest) from packed_match_ratings;

comment on table packed_match_ratings is 'The rows behind `match_ratings`. Read that view.';
