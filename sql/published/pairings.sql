-- One row for each system and each way that two active teams could meet, from the system's newest
-- estimate. The match is taken to be a World Cup qualifier.
create table pairings as
select
    system,
    home_team,
    away_team,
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
    rounded_chance(p_score_3, p_score_3) as p_score_3,
    home_team_id,
    away_team_id
from computed_pairings;
