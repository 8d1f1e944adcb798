-- One row for each sequential system and each of its hundred least likely wins at the World Cup, at
-- other finals, and in other matches. Both sides' ratings were settled, and the winner's chance was
-- under a quarter. An awarded match or a shoot-out is no upset. Restated.
create view packed_upsets as
with wins as (
    select
        system,
        match_id,
        cast(date_trunc('month', match_date) as date) as month,
        case when home_score > away_score then home_team_id else away_team_id end as team_id,
        case when home_score > away_score then away_team_id else home_team_id end as opponent_id,
        case when home_score > away_score then p_home else p_away end as p_win
    from match_ratings
    where home_score != away_score
),

settled as (
    select * from packed_settled_months
    where has_field and has_matches
)

select
    wins.system,
    case
        when matches.tournament_class = 'world_cup' then 'World Cup'
        when matches.tournament_class in ('continental_final', 'olympics') then 'other finals'
        else 'other matches'
    end as occasion,
    played.match_id,
    played.match_date,
    played.team_id,
    played.team,
    played.opponent_id,
    played.opponent,
    played.goals_for,
    played.goals_against,
    played.venue,
    played.tournament,
    wins.p_win
from wins
-- Given inner joins, DuckDB may first pair all teams in each month, which takes 10 GB.
semi join settled as winner
    on wins.system = winner.system and wins.month = winner.month and wins.team_id = winner.team_id
semi join settled as loser
    on wins.system = loser.system and wins.month = loser.month and wins.opponent_id = loser.team_id
inner join matches on wins.match_id = matches.match_id
inner join team_matches as played
    on wins.match_id = played.match_id and wins.team_id = played.team_id
where wins.p_win < 0.25 and not matches.awarded;

create table upsets as
select * from packed_upsets
qualify row_number() over (partition by system, occasion order by p_win, match_id) <= 100
order by system, occasion, p_win, match_id;
