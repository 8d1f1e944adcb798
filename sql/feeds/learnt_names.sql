-- The new names under which the feed has continued teams of the registry.
select
    spelling,
    team
from learnt_names
order by spelling;
