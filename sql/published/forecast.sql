-- `forecast(home, away, is_neutral := false)`: each system's row of `pairings`. A team is named
-- by anything that `team_names` lists, in any case and with or without accents.
create macro forecast(home, away, is_neutral := false) as table
    with sides as (
        select
            max(team) filter (where name_key = spelling_key(home)) as home_side,
            max(team) filter (where name_key = spelling_key(away)) as away_side
        from team_names
    )

    select pairings.*
    from own_database
    cross join pairings
    inner join
        sides
        on pairings.home_team = sides.home_side and pairings.away_team = sides.away_side
    where pairings.neutral = is_neutral
    order by pairings.system;
