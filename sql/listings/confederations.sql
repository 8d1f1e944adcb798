-- The confederations' names.
select distinct upper(confederation) as confederation from teams
where confederation is not null
order by all;
