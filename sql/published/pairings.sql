-- One row for each system and each way that two active teams could meet, from the system's newest
-- estimate. The match is taken to be a World Cup qualifier.
create table packed_pairings as
select
    system,
    home_number,
    away_number,
    neutral,
    rounded_chance(p_home, least(p_home, p_draw, p_away)) as p_home,
    rounded_draw(p_home, p_draw, p_away) as p_draw,
    rounded_chance(p_away, least(p_home, p_draw, p_away)) as p_away,
    rounded_goals(expected_home_goals) as expected_home_goals,
    rounded_goals(expected_away_goals) as expected_away_goals,
    score_1,
    rounded_chance(p_score_1, p_score_1) as p_score_1,
    score_2,
    rounded_chance(p_score_2, p_score_2) as p_score_2,
    score_3,
    rounded_chance(p_score_3, p_score_3) as p_score_3
from computed_pairings;

create view pairings as
select
    packed_pairings.system,
    home.team as home_team,
    away.team as away_team,
    packed_pairings.* exclude (system, home_number, away_number),
    home.team_id as home_team_id,
    away.team_id as away_team_id
from packed_pairings
inner join packed_teams as home on packed_pairings.home_number = home.number
inner join packed_teams as away on packed_pairings.away_number = away.number;

comment on table packed_pairings is 'The rows behind `pairings`. Read that view.';
