-- Each city of the feed, and how many matches it has had.
with hosted as (
    select
        city,
        country,
        1 as played
    from matches
    union all
    select
        city,
        country,
        0 as played
    from fixtures
)

select
    city,
    country,
    sum(played) as match_count
from hosted
where city != '' or country != ''
group by all
order by all;
