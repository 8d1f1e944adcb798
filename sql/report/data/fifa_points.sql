-- What each match gave in FIFA's formula, by year.
select
    year(match_date) as part,
    * exclude (team, match_id, opponent, tournament, release_date, points_before)
from fifa_match_points;
