-- Make the stored matches equal to `incoming`, writing only those that differ, and keep the feed's
-- own rows that edits have `overruled`.
create or replace temp table keyed as
select * from matches
where false;

insert into keyed by name
select
    *,
    md5_number_lower(
        concat_ws('|', cast(match_date as date), home_team, away_team, home_score, away_score)
    ) >> 15 as match_id -- at most 15 digits, which any program can hold
from incoming;

create or replace temp table differing as
select match_id
from keyed
full join matches using (match_id)
where keyed is distinct from matches;

delete from matches
where match_id in (select differing.match_id from differing);

insert into matches
select keyed.* from keyed
where keyed.match_id in (select differing.match_id from differing)
order by keyed.match_date;

delete from overruled_matches;

insert into overruled_matches by name select * from overruled;

update teams set is_established = true
where team in (
    select sides.team
    from (
        select unnest([feed_matches.home_team, feed_matches.away_team]) as team from feed_matches
    ) as sides
    group by sides.team
    having count(*) >= 3
);
