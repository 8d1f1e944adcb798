-- One row for each sequential system and match: the ratings and the forecast on its eve, and what
-- it did to both sides. Restated.
create table packed.match_ratings as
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
    rounded_points(rated.home_rating) as home_rating,
    rounded_points(rated.away_rating) as away_rating,
    rounded_step(rated.home_rating, rated.home_change) as home_change,
    rounded_step(rated.away_rating, rated.away_change) as away_change,
    rounded_chance(rated.p_home, least(rated.p_home, rated.p_draw, rated.p_away)) as p_home,
    rounded_draw(rated.p_home, rated.p_draw, rated.p_away) as p_draw,
    rounded_chance(rated.p_away, least(rated.p_home, rated.p_draw, rated.p_away)) as p_away,
    rounded_goals(rated.expected_home_goals) as expected_home_goals,
    rounded_goals(rated.expected_away_goals) as expected_away_goals,
    round(rated.surprise, 3) as surprise,
    matches.dataset,
    if(systems.is_daily, counts.home_count, null) as home_count,
    if(systems.is_daily, counts.away_count, null) as away_count
from warehouse.match_ratings as rated
inner join matches on rated.match_id = matches.match_id
inner join counts on rated.match_id = counts.match_id
left join systems on rated.system = systems.system
order by
    rated.system, matches.match_date, matches.home_team, matches.away_team, matches.home_score,
    matches.away_score;

create view match_ratings as
select * exclude (home_count, away_count) from packed.match_ratings;
