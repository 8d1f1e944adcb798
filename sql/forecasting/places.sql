-- The venues of one name, or all. The one that is likeliest to be meant comes first.
select
    name_key,
    city,
    country,
    home_team,
    latitude,
    longitude,
    altitude_km
from places
where $key is null or name_key = $key
order by latitude is null asc, match_count desc, city = '' desc, population desc, country asc;
