-- The teams whose rating rose most in a period, then those whose rating fell most. Restated.
with before as (
    select * from ranking_at($system, cast($since as date) - 1)
),

after as (
    select * from ranking_at($system, $until)
),

played as (
    select
        team_id,
        count(*) as matches_played
    from team_matches
    where match_date between $since and $until
    group by team_id
),

moves as (
    select
        after.team,
        after.rank,
        before.rank - after.rank as rank_change,
        after.rating,
        after.rating - before.rating as rating_change,
        coalesce(played.matches_played, 0) as matches_played,
        after.fifa_rank,
        before.fifa_rank - after.fifa_rank as fifa_rank_change,
        after.system,
        after.month,
        after.last_match_date,
        after.fifa_release_date
    from after
    inner join before on after.team_id = before.team_id
    left join played on after.team_id = played.team_id
)

select * from moves
where rating_change != 0 and ($everyone or matches_played > 0)
qualify
    row_number() over (partition by rating_change > 0 order by abs(rating_change) desc, rank asc)
    <= coalesce($top, 100000)
order by rating_change desc, rank asc;
