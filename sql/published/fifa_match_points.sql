-- One row for each side of a match that FIFA's formula counts: the points that it gave, and those
-- that were at stake. A ruling that overturns a result has rows of its own.
create table fifa_match_points (
    match_date date,
    release_date date,
    team_id text,
    team text,
    opponent text,
    goals_for integer,
    goals_against integer,
    tournament text,
    stage text,
    importance double,
    points_before double,
    points double,
    expected_points double,
    win_points double,
    draw_points double,
    loss_points double,
    opponent_id text,
    match_id bigint
);

insert into fifa_match_points by name
select
    computed.*,
    teams.team_id,
    opponents.team_id as opponent_id,
    played.match_id
from computed_fifa_match_points as computed
left join teams on cast(computed.team as text) = teams.team
left join teams as opponents on cast(computed.opponent as text) = opponents.team
left join team_matches as played
    on
        cast(computed.match_date as date) = played.match_date
        and teams.team_id = played.team_id
        and opponents.team_id = played.opponent_id
        and computed.goals_for = played.goals_for
        and computed.goals_against = played.goals_against
order by computed.match_date, computed.team, computed.opponent, computed.points_before;
