-- One row for each month, system and ranked team that played in it, with its move. Restated.
create view movers as
with played as (
    select
        team_id,
        cast(date_trunc('month', match_date) as date) as month,
        count(*) as matches_played
    from team_matches
    group by all
)

select
    ranked.month,
    ranked.system,
    ranked.team_id,
    ranked.team,
    ranked.confederation,
    ranked.rank,
    ranked.rank_change,
    ranked.rating,
    ranked.rating_change,
    ranked.fifa_rank,
    ranked.fifa_rank_change,
    ranked.last_match_date,
    ranked.fifa_release_date,
    played.matches_played
from restated_rankings as ranked
inner join played on ranked.month = played.month and ranked.team_id = played.team_id
where ranked.rating_change is not null;
