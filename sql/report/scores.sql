-- One data file: the scoreboard and the calibration, row by row.
select
    'scores' as name,
    json_object(
        'scoreboard', (select coalesce(list(scoreboard), []) from scoreboard),
        'calibration', (select coalesce(list(calibration), []) from calibration)
    ) as content;
