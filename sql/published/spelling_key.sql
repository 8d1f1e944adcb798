-- `spelling_key(name)`: the name in the form that `team_names` lists.
create macro spelling_key(spelling) as
trim(regexp_replace(
    regexp_replace(replace(lower(strip_accents(spelling)), '&', ' and '), '[^\pL\pN]+', ' ', 'g'),
    '\bst\b', 'saint', 'g'
));
