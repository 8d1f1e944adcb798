-- Keep the stored data as that which the guard last passed.
create or replace table guarded_matches as select * from guardable_matches;

create or replace table guarded_squad_values as select * from squad_values;

create or replace table guarded_names as select * from team_names;
