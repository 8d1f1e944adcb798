-- Drop the `stale` parts of a system's months.
delete from restated_months
where
    system = $system
    and (part, month) in (select (stale.part, cast(stale.month as date)) as entry from stale);

delete from restated_ratings
where
    system = $system
    and month in (
        select cast(stale.month as date) from stale
        where stale.part = 'table'
    );

delete from rating_changes
where
    system = $system
    and month in (
        select cast(stale.month as date) from stale
        where stale.part = 'table'
    );

delete from match_ratings
where
    system = $system
    and month in (
        select cast(stale.month as date) from stale
        where stale.part = 'table'
    );

delete from telling_matches
where
    system = $system
    and month in (
        select cast(stale.month as date) from stale
        where stale.part = 'table'
    );

delete from backtest_forecasts
where
    system = $system
    and month in (
        select cast(stale.month as date) from stale
        where stale.part = 'backtest'
    );
