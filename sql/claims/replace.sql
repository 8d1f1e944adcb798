-- Make `incoming` a source's claims, writing only those that differ.
create or replace temp table said as
select * from claims
where false;

insert into said by name
select
    *,
    $source as source
from incoming;

update said set
    shootout_winner = nullif(shootout_winner, ''),
    awarded = coalesce(awarded, false),
    month_only = coalesce(month_only, false);

delete from claims
where source = $source and hash(claims) not in (select hash(said) from said);

insert into claims
select * from said
where hash(said) not in (select hash(claims) from claims);
