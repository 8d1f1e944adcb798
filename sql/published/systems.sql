-- One row for each rating system.
create table systems as
select
    system,
    is_default,
    model,
    settings,
    is_sequential,
    is_daily,
    cast(monthly_from as date) as monthly_from
from computed_systems;
