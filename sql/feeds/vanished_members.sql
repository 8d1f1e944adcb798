-- FIFA members that the feed once had and now lacks.
select teams.team
from teams
inner join team_spells on teams.team_id = team_spells.team_id
where
    teams.is_established
    and team_spells.is_member
    and $day between team_spells.start_date and team_spells.end_date
    and teams.team not in (
        select matches.home_team from matches
        union
        select matches.away_team from matches
    )
order by teams.team;
