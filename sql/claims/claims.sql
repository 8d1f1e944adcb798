-- Every stored claim.
select * exclude (run_id) from claims;
