-- What came with the feed's claims: the `renames` of stored teams, and teams newly established.
update matches set home_team = renames.new_name from renames
where matches.home_team = cast(renames.old_name as text);

update matches set away_team = renames.new_name from renames
where matches.away_team = cast(renames.old_name as text);

update matches set shootout_winner = renames.new_name from renames
where matches.shootout_winner = cast(renames.old_name as text);

update teams set is_established = true
where team in (
    select sides.team
    from (
        select unnest([feed_matches.home_team, feed_matches.away_team]) as team from feed_matches
    ) as sides
    group by sides.team
    having count(*) >= 3
);
