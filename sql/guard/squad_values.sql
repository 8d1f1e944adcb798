-- The squads' values up to a day, as the guard last passed them.
select * from guarded_squad_values
where value_date <= $day
order by value_date, team;
