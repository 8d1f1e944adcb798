-- Record what a system's past is restated from.
insert or replace into restatements values ($system, $inputs_key);
