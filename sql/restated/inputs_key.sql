-- A quick hash of all the stored data that a restatement up to a day can depend on.
-- Hashes are summed, since under XOR the same change to two rows would cancel.
select
    concat_ws(
        '|',
        date_trunc('month', cast($until as date)),
        (
            select sum(hash(matches)) from matches
            where matches.match_date <= $until
        ),
        (
            select sum(hash(fifa_rankings)) from fifa_rankings
            where fifa_rankings.release_date <= $until
        ),
        (
            select sum(hash(squad_values)) from squad_values
            where squad_values.value_date <= $until
        ),
        (
            select sum(hash(team_spells, $until < start_date, $until > end_date))
            from team_spells
        )
    ) as inputs_key;
