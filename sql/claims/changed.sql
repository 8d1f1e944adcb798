-- The matches that store_matches.sql has just written, and those that they replaced.
select
    *,
    false as is_new
from former
union all
select
    *,
    true as is_new
from matches
where match_id in (select differing.match_id from differing);
