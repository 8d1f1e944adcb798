-- The published matches, as the systems rate them.
select
    * replace (
        coalesce(home_confederation, '') as home_confederation,
        coalesce(away_confederation, '') as away_confederation
    )
from matches
order by match_date, home_team, away_team, home_score, away_score;
