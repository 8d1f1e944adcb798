-- The tables, views and macros of the database in use, but for the `packed_` rows behind views.
with objects as (
    select
        database_name,
        table_name as name,
        'table' as kind,
        comment
    from duckdb_tables()
    union all
    select
        database_name,
        view_name,
        'view' as kind,
        comment
    from duckdb_views()
    union all
    select
        database_name,
        function_name,
        if(function_type = 'macro', 'macro', 'macro table') as kind,
        comment
    from duckdb_functions()
    where schema_name = 'main' and not internal
),

columns_by_table as (
    select
        table_name,
        list(column_name order by column_index) as column_names
    from duckdb_columns()
    where database_name = current_database()
    group by table_name
)

select
    objects.name,
    objects.kind,
    objects.comment,
    columns_by_table.column_names
from objects
left join columns_by_table on objects.name = columns_by_table.table_name
where objects.database_name = current_database() and not starts_with(objects.name, 'packed_')
order by objects.name;
