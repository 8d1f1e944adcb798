-- Log the one row of `fitted`, and give its number.
insert into fits by name select * from fitted
returning fit_id;
