-- Give the attached backup the warehouse's tables, empty, and list them.
copy from database warehouse to backup (schema); -- noqa: PRS

select table_name from duckdb_tables()
where database_name = 'backup';
