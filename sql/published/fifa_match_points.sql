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
    loss_points double
);

-- Computed from matches, match_ratings, fifa_rankings
insert into fifa_match_points by name
select
    computed.*,
    teams.team_id
from computed
left join teams on cast(computed.team as text) = teams.team
order by computed.match_date, computed.team, computed.opponent;
