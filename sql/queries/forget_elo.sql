-- Drop a rule set's history. Its snapshots stay.
delete from elo_matches
where system = $system;

delete from elo_progress
where system = $system;
