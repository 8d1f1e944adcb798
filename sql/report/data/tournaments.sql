-- Each tournament's chances, on every date for which they were published.
select * exclude (run_id, team, is_latest) from tournament_chances;
