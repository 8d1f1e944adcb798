-- The runs that have been withdrawn.
select run_id from retractions;
