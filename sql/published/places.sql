-- One row for each venue that a forecast can name: every city of the feed, GeoNames' larger
-- cities, and each country as a whole.
create table places as
with hosts as (
    select
        country,
        home_team,
        home_team_id
    from matches
    where not neutral and country != ''
    group by country, home_team, home_team_id
    qualify row_number() over (partition by country order by count(*) desc, home_team asc) = 1
),

listed as (
    select
        cast(city as text) as city,
        cast(country as text) as country,
        cast(latitude as double) as latitude,
        cast(longitude as double) as longitude,
        cast(altitude_km as double) as altitude_km,
        cast(match_count as integer) as match_count,
        cast(population as integer) as population
    from computed_places
)

select
    spelling_key(coalesce(nullif(listed.city, ''), listed.country)) as name_key,
    listed.*,
    coalesce(teams.team, hosts.home_team) as home_team,
    coalesce(teams.team_id, hosts.home_team_id) as home_team_id
from listed
left join teams on listed.country = teams.team
left join hosts on listed.country = hosts.country
order by listed.country, listed.city;
