-- Whether the data up to a day, or the spellings, differ from those that the guard last passed.
with stored as (
    select hash(guardable_matches) as hashed from guardable_matches
    where match_date <= $day
    union all
    select hash(squad_values) as hashed from squad_values
    where value_date <= $day
    union all
    select hash(team_names) as hashed from team_names
),

passed as (
    select hash(guarded_matches) as hashed from guarded_matches
    where match_date <= $day
    union all
    select hash(guarded_squad_values) as hashed from guarded_squad_values
    where value_date <= $day
    union all
    select hash(guarded_names) as hashed from guarded_names
)

select coalesce(sum(hashed) != (select sum(passed.hashed) from passed), true) as is_revised
from stored;
