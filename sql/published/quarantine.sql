-- One row for each row held back from the current download.
create table quarantine as
select
    file,
    line,
    reason,
    raw_text
from warehouse.quarantine
order by file, line;
