-- Where a team stands in each system.
select
    rated.system,
    rated.team,
    rated.status,
    rated.rank,
    rated.rank_low,
    rated.rank_high,
    rated.rating,
    rated.rating_low,
    rated.rating_high,
    latest.fifa_rank,
    rated.schedule_rank,
    rated.cross_confederation_share,
    rated.last_match_date
from team_ratings as rated
inner join systems on rated.system = systems.system
left join latest_rankings as latest on rated.system = latest.system and rated.team = latest.team
where rated.team = $team
order by systems.is_default desc, rated.system asc;
