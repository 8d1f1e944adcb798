-- `ranking_at(system, date)`: one row for each ranked team in the snapshot in force on a date,
-- with the columns of `monthly_rankings`.
create macro ranking_at(of_system, on_date) as table
    select * exclude (is_monthly, is_latest) from ranking_history
    where
        system = of_system and snapshot_id = (
            select snapshot_id from snapshots
            where system = of_system and snapshot_date <= cast(on_date as date)
            order by
                month desc,
                kind = 'published' desc,
                snapshot_date desc,
                revision desc
            limit 1
        )
    order by rank, team;
