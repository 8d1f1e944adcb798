-- The scores of each record and system, by month and in all.
select * exclude (month) from scoreboard
order by record, system, period;
