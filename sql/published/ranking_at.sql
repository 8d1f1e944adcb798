-- `ranking_at(system, date)`: one row for each ranked team in the restated table at the end of a
-- date, with the columns of `monthly_rankings`. Elo has one for any day. Other systems have one for
-- a month's end, and for the days that had the same matches and members. Other dates give no rows.
create macro ranking_at(of_system, on_date) as table
    with asked as (
        select
            cast(on_date as date) as snapshot_date,
            cast(date_trunc('month', cast(on_date as date)) as date) as month,
            (
                select max(match_date) from matches
                where match_date <= cast(on_date as date)
            ) as last_match_date,
            (
                select max(match_date) from matches
                where match_date <= cast(on_date as date) and source != 'edit'
            ) as last_feed_date,
            (
                select max(release_date) from fifa_rankings
                where release_date <= cast(on_date as date)
            ) as fifa_release_date
        where cast(on_date as date) <= last_day(current_date)
    ),

    -- The nearest month's table that rests on the same matches, with no team's standing changed.
    same_month as (
        select
            months.month,
            months.method
        from restated_months as months
        inner join asked on months.last_match_date = asked.last_match_date
        where
            months.system = of_system
            and not exists (
                select 1 from team_standings as standings
                where
                    standings.start_date > least(months.snapshot_date, asked.snapshot_date)
                    and standings.start_date <= greatest(months.snapshot_date, asked.snapshot_date)
            )
        order by abs(months.month - asked.month)
        limit 1
    ),

    -- Failing that, a run for that very date may have left one, if no match has changed since.
    same_day as (
        select max(snapshots.snapshot_id) as snapshot_id
        from snapshots
        inner join asked using (snapshot_date, last_match_date)
        where
            snapshots.system = of_system
            and snapshots.kind = 'backfill'
            and not exists (
                select 1 from match_changes as later
                where later.run_id > snapshots.run_id and later.match_date <= asked.snapshot_date
            )
    ),

    daily as (
        select
            rated.team_id,
            rated.team,
            standings.confederation,
            max(rated.match_count) as match_count,
            round(arg_max(rated.rating_after + rated.rest, rated.match_count), 5) as rating
        from packed_elo_history as rated
        inner join asked on rated.match_date <= asked.snapshot_date
        inner join team_standings as standings
            on
                rated.team_id = standings.team_id
                and asked.snapshot_date >= standings.start_date
                and asked.snapshot_date <= coalesce(standings.end_date, asked.snapshot_date)
        where
            rated.system = of_system
            and standings.status = 'ranked'
            and not exists (select 1 from same_month)
            and asked.last_match_date <= (
                select max(months.last_match_date) from restated_months as months
                where months.system = of_system -- noqa: RF03
            )
        group by all
    ),

    ranked as (
        select
            method,
            team_id,
            team,
            confederation,
            match_count,
            rank,
            rating,
            rating_sd,
            rating_low,
            rating_high,
            rank_low,
            rank_high,
            p_best,
            attack,
            defence,
            inconsistency
        from ranking_history
        where
            system = of_system
            and (
                (is_restated and month = (select same_month.month from same_month))
                or (
                    snapshot_id = (select same_day.snapshot_id from same_day)
                    and not exists (select 1 from same_month)
                    and not exists (select 1 from daily)
                )
            )
        union all by name
        select
            *,
            'elo' as method,
            cast(rank() over (order by rating desc) as integer) as rank
        from daily
    ),

    earlier as (
        select * from restated_rankings
        where
            system = of_system
            and month = date_trunc('month', cast(on_date as date)) - interval 1 month
    ),

    joined as (
        select
            asked.* exclude (last_feed_date),
            of_system as system,
            'backfill' as kind,
            1 as revision,
            cast(null as integer) as snapshot_id,
            is_comparable(asked.fifa_release_date, asked.last_feed_date) as comparable,
            asked.last_match_date >= asked.month as has_new_matches,
            ranked.*,
            fifa.rank as fifa_rank,
            fifa.points as fifa_points,
            earlier.rank - ranked.rank as rank_change,
            ranked.rating - earlier.rating as rating_change,
            earlier.fifa_rank - fifa.rank as fifa_rank_change,
            cast(
                rank() over (partition by fifa.rank is null order by fifa.rank)
                - rank() over (partition by fifa.rank is null order by ranked.rank)
                + 0 * fifa.rank as integer
            ) as fifa_gap
        from ranked
        cross join asked
        left join earlier on ranked.team_id = earlier.team_id
        left join fifa_rankings as fifa
            on asked.fifa_release_date = fifa.release_date and ranked.team_id = fifa.team_id
    )

    select
        joined.*,
        rank + fifa_gap not between rank_low and rank_high as fifa_outside_interval,
        dataset
    from own_database
    cross join joined
    order by rank, team;
