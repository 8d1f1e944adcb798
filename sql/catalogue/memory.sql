-- The memory in which a publication is built at full speed. Given more, DuckDB keeps all it reads.
select concat(greatest(150 * current_setting('threads'), count(*) // 160), 'MB') as memory
from warehouse.matches;
