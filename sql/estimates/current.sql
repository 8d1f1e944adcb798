-- Where the estimate behind each system's newest snapshot came from.
select * from current_estimates;
