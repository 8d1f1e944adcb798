-- The columns of the database in use.
select
    table_name,
    column_name,
    comment,
    lower(data_type) as data_type
from duckdb_columns()
where database_name = current_database() and not internal
order by table_name, column_index;
