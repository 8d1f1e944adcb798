-- The forecasts that the scoreboard counts.
select * from scored_forecasts;
