-- Every venue. Of those with one name, the one that is likeliest to be meant comes first.
select
    name_key,
    city,
    country,
    home_team,
    latitude,
    longitude,
    altitude_km
from places
order by latitude is null asc, match_count desc, city = '' desc, population desc, country asc;
