-- One row for each period in which a team's status and confederation held, from its debut.
create table team_standings as
with starts as (
    select
        teams.team_id,
        teams.team,
        cast(computed.confederation as text) as confederation,
        computed.status,
        cast(computed.start_date as date) as start_date
    from computed_team_standings as computed
    inner join teams on computed.team = teams.team
)

select
    *,
    lead(start_date) over (partition by team order by start_date) - 1 as end_date
from starts
order by team, start_date;
