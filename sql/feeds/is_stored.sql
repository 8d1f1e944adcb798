-- Whether a feed's stored download had these inputs, and is not yet due to be judged again.
select count(*) > 0 as stored
from feeds
where feed = $feed and inputs_key = $inputs_key and (recheck_on is null or recheck_on > $day);
