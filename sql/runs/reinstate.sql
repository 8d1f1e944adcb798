-- Take back the runs that were set aside by a clock which has since leapt forward again, at least
-- as far as it had gone back: that clock was behind, and theirs was right.
with leaps as (
    select
        run_id,
        cast(started_at as date) - lag(cast(started_at as date)) over (order by run_id) as days
    from runs
),

mistaken as (
    select retractions.run_id
    from retractions
    inner join runs as aside on retractions.run_id = aside.run_id
    inner join runs as judge on retractions.retracted_by = judge.run_id
    inner join leaps on judge.run_id < leaps.run_id
    where
        judge.flow != 'retract'
        and aside.as_of <= $day
        and leaps.days > $usual_days
        and leaps.days >= aside.as_of - cast(judge.started_at as date)
)

delete from retractions
where run_id in (select mistaken.run_id from mistaken)
returning run_id;
