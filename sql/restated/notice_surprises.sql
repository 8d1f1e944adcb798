-- Give a notice of each score that a system found next to impossible, unless one has been given.
-- Only the newest are told of, so that a damaged feed cannot bury the other notices.
insert into notices
with doubted as (
    select
        format(
            '{} {}-{} {} of {} is next to impossible by the ratings. Its pull on goals is capped.',
            home_team, home_score, away_score, away_team, match_date
        ) as message
    from matches
    where
        match_id in (
            select match_ratings.match_id from match_ratings
            where match_ratings.surprise > $least_surprise
        )
    order by match_date desc, message asc
    limit $most
)

select
    $run_id as run_id,
    'unlikely_score' as kind,
    message
from doubted
where message not in (select notices.message from notices)
returning message;
