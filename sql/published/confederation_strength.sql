-- One row for each month, system and confederation, over its ranked teams on that date.
create table confederation_strength as
with placed as (
    select
        month,
        system,
        confederation,
        rank,
        cast(rating as decimal(18, 9)) as rating, -- whose sum is the same in any order
        if(comparable, fifa_gap, null) as fifa_gap,
        row_number() over (partition by month, system, confederation order by rank) as place
    from monthly_rankings
    where confederation is not null
)

select
    month,
    system,
    confederation,
    count(*) as team_count,
    rounded_rating(avg(rating)) as mean_rating,
    rounded_rating(avg(rating) filter (where place <= 5)) as top5_mean_rating,
    median(rank) as median_rank,
    avg(fifa_gap) as mean_fifa_gap
from placed
group by all
order by system, month, confederation;
