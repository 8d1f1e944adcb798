-- Take a new spelling to mean a team of the registry.
insert or replace into learnt_names values ($spelling, $team);
