-- One row for each match, field and source that differs from the match as it stands.
create table match_disputes as
select
    matches.match_id,
    matches.match_date,
    matches.home_team,
    matches.away_team,
    disputes.* exclude (match_id),
    matches.home_team_id,
    matches.away_team_id
from warehouse.match_disputes as disputes
inner join matches on disputes.match_id = matches.match_id
order by
    matches.match_date, matches.home_team, matches.away_team, disputes.field, disputes.other_source;
