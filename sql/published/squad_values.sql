-- One row for each team and date on which its players were valued, as `goals` learns from them.
create table squad_values as
select * from warehouse.squad_values
order by value_date, team;
