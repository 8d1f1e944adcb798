-- FIFA members that the feed once had and now lacks.
select teams.team
from teams
inner join team_spells on teams.team_id = team_spells.team_id
where
    teams.is_established
    and team_spells.is_member
    and $day between team_spells.start_date and team_spells.end_date
    and teams.team not in (
        select feed_matches.home_team from feed_matches
        union
        select feed_matches.away_team from feed_matches
    )
order by teams.team;
