-- One row for each rating system.
create table systems as
select
    system,
    is_default,
    settings
from computed;
