-- The chances given against what happened.
select * from calibration
order by all;
