-- One row for each match and each fixture of a publication, to compare an imported table with.
select
    match_date,
    home_team,
    away_team,
    home_score,
    away_score,
    neutral,
    source,
    awarded,
    false as month_only,
    coalesce(tournament, '') as tournament,
    coalesce(city, '') as city,
    coalesce(country, '') as country,
    coalesce(shootout_winner, '') as shootout_winner
from matches
union all
select
    match_date,
    home_team,
    away_team,
    null as home_score,
    null as away_score,
    neutral,
    source,
    false as awarded,
    month_only,
    coalesce(tournament, '') as tournament,
    coalesce(city, '') as city,
    coalesce(country, '') as country,
    '' as shootout_winner
from fixtures;
