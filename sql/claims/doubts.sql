-- In words, newest first: the results that wait, and those that FIFA's points contradict.
with doubted as (
    select
        match_date,
        'waiting_result' as kind,
        format(
            '{} {}-{} {} of {} waits for a second source or an edit: {}.',
            home_team, home_score, away_score, away_team, match_date, doubt
        ) as message
    from match_claims
    where match_id is null
    union all
    select
        matches.match_date,
        'result_against_points' as kind,
        format(
            'FIFA''s points imply that {} {}-{} {} of {} was {}. If so, correct it with an edit.',
            matches.home_team, matches.home_score, matches.away_score, matches.away_team,
            matches.match_date, disputes.other
        ) as message
    from match_disputes as disputes
    inner join matches on disputes.match_id = matches.match_id
    where disputes.field = 'result'
)

select
    message,
    kind
from doubted
where match_date >= $since
order by match_date desc, message asc
limit $most;
