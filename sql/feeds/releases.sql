-- FIFA's tables, without the teams that it lists as unranked.
select
    release_date,
    team,
    rank,
    points
from fifa_rankings
where rank is not null
order by release_date, rank, team;
