-- The announced matches, with where they are.
select
    fixtures.*,
    teams.confederation as home_confederation,
    places.latitude,
    places.longitude,
    places.altitude_km
from fixtures
left join teams on fixtures.home_team = teams.team
left join places on fixtures.city = places.city and fixtures.country = places.country
order by fixtures.match_date, fixtures.home_team, fixtures.away_team;
