-- Record a migration.
insert into migrations values ($number);
