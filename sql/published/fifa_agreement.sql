-- One row for each comparable month and system, over the teams that both rank.
create table fifa_agreement as
with common as (
    select
        month,
        system,
        fifa_gap,
        last_match_date,
        fifa_release_date,
        rank() over (partition by month, system order by rank) as place
    from monthly_rankings
    where comparable and fifa_gap is not null
)

select
    month,
    system,
    last_match_date,
    fifa_release_date,
    count(*) as team_count,
    round(nullif(corr(place, place + fifa_gap), 'nan'), 9) as rank_correlation,
    count(*) filter (where place <= 20 and place + fifa_gap <= 20) as top20_overlap,
    avg(abs(fifa_gap)) as mean_absolute_gap
from common
group by all
order by system, month;
