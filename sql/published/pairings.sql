-- One row for each system and each way that two active teams could meet, from the system's newest
-- estimate. The match is taken to be a World Cup qualifier.
create table pairings (
    system text,
    home_team text,
    away_team text,
    neutral boolean,
    p_home double,
    p_draw double,
    p_away double,
    expected_home_goals double,
    expected_away_goals double,
    score_1 text,
    p_score_1 double,
    score_2 text,
    p_score_2 double,
    score_3 text,
    p_score_3 double,
    home_team_id text,
    away_team_id text
);

-- Computed from teams, team_matches
insert into pairings by name select * from computed;
