-- The last migration that the warehouse has had, or 0.
create table if not exists migrations (format_version integer not null);

select coalesce(max(format_version), 0) as format_version from migrations;
