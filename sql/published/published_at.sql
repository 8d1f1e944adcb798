-- `published_at(system, date)`: one row for each ranked team in the published snapshot that was in
-- force on a date, with the columns of `monthly_rankings`.
create macro published_at(of_system, on_date) as table
    select ranking_history.* exclude (is_monthly, is_latest, is_restated)
    from own_database
    cross join ranking_history
    where
        system = of_system and not is_restated and snapshot_id = (
            select snapshot_id from snapshots
            where
                system = of_system
                and kind = 'published'
                and not is_retracted
                and snapshot_date <= cast(on_date as date)
            order by snapshot_date desc, revision desc
            limit 1
        )
    order by rank, team;
