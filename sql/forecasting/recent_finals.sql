-- The matches of any final tournament that an announced match may belong to.
select
    match_date,
    home_team,
    away_team,
    tournament,
    tournament_class,
    neutral,
    home_confederation
from matches
where
    tournament_class in ('world_cup', 'continental_final')
    and match_date >= (select min(fixtures.match_date) - interval 1 year from fixtures);
