-- Forget that a system's past was restated.
delete from restatements
where system = $system;
