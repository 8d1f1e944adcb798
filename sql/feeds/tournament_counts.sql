-- How many of the stored matches each tournament has.
select
    tournament,
    count(*) as match_count
from matches
group by tournament;
