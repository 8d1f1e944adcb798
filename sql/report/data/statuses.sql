-- Each period in which a team was ranked, or not for one reason.
select
    team_id,
    status,
    start_date,
    end_date
from team_standings
order by team_id, start_date;
