-- One row for each team in the registry or a source.
create table teams as
with newest_spells as (
    select * from warehouse.team_spells
    qualify row_number() over (partition by team_id order by start_date desc) = 1
),

in_feed as (
    select unnest([home_team, away_team]) as team from warehouse.matches
    union
    select unnest([home_team, away_team]) as team from warehouse.fixtures
)

select
    known.team_id,
    known.team,
    newest_spells.fifa_code,
    newest_spells.confederation,
    coalesce(newest_spells.is_member and newest_spells.end_date >= $today, false) as is_member,
    $dataset as dataset,
    iso_codes.iso_code
from warehouse.teams as known
left join newest_spells on known.team_id = newest_spells.team_id
left join computed_iso_codes as iso_codes on known.team = iso_codes.team
where known.in_registry or known.team in (select in_feed.team from in_feed)
order by known.team;

-- In `packed_pairings`, whose rows are many, a team goes by its place in the alphabet.
create view packed_teams as
select
    *,
    row_number() over (order by team) as number
from teams;
