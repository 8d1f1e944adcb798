-- The `incoming` values are the whole table.
delete from squad_values;

insert into squad_values by name select * from incoming;
