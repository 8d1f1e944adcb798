-- The class of each tournament that the feed names.
select
    tournament,
    tournament_class
from matches
union
select
    tournament,
    tournament_class
from fixtures
order by tournament;
