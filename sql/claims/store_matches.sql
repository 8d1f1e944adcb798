-- Make the stored matches equal to `incoming`, writing only those that differ, and keep the
-- `claimed` results and the `disputed` fields beside them.
-- The rows that were replaced stay in `former`, for changed.sql.
-- A match's id is a hash of one of its claims: the one that gave it its id before, or else that of
-- the promptest source. So no source that lists it later changes it.
create or replace temp table numbered as
with hashed as (
    select
        number,
        source,
        distrust,
        md5_number_lower(concat_ws(
            '|', cast(match_date as date), home_team, away_team,
            cast(home_score as integer), cast(away_score as integer)
        )) >> 15 as match_id -- at most 15 digits, which any program can hold
    from claimed
    where number is not null
)

select
    number,
    match_id
from hashed
qualify row_number() over (
    partition by number
    order by
        match_id not in (select matches.match_id from matches), source in ('feed', 'edit'),
        source = 'edit', distrust desc
) = 1;

create or replace temp table keyed as
select * from matches
where false;

insert into keyed by name
select
    incoming.* exclude (number) replace (nullif(incoming.shootout_winner, '') as shootout_winner),
    numbered.match_id
from incoming
inner join numbered on incoming.number = numbered.number;

create or replace temp table differing as
select match_id
from keyed
full join matches using (match_id)
where keyed is distinct from matches;

create or replace temp table former as
select * from matches
where match_id in (select differing.match_id from differing);

delete from matches
where match_id in (select differing.match_id from differing);

insert into matches
select keyed.* from keyed
where keyed.match_id in (select differing.match_id from differing)
order by keyed.match_date;

create or replace temp table tied as
select * from match_claims
where false;

insert into tied by name
select
    claimed.* exclude (number, distrust),
    numbered.match_id
from claimed
left join numbered on claimed.number = numbered.number;

delete from match_claims
where hash(match_claims) not in (select hash(tied) from tied);

insert into match_claims
select * from tied
where hash(tied) not in (select hash(match_claims) from match_claims);

delete from match_disputes;

insert into match_disputes by name
select
    disputed.* exclude (number),
    numbered.match_id
from disputed
inner join numbered on disputed.number = numbered.number;
