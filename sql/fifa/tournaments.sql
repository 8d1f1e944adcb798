-- Each tournament that the feed has named, with its class.
select distinct
    tournament,
    tournament_class
from matches
union
select
    tournament,
    tournament_class
from fixtures
order by all;
