-- `spelling_key(name)`: the name in the form that `team_names` lists.
create macro spelling_key(spelling) as
trim(regexp_replace(lower(strip_accents(spelling)), '[^\pL\pN]+', ' ', 'g'));
