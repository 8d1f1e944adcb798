-- The squads' values, in the order in which they became known.
select * from squad_values
order by value_date, team;
