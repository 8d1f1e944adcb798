-- Each team's present confederation.
select
    team,
    confederation
from teams;
