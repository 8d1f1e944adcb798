-- One row for each match that a download or an edit added, corrected or removed.
create table match_changes as
select
    changes.* exclude (is_edit),
    home.team_id as home_team_id,
    away.team_id as away_team_id,
    matches.match_id
from warehouse.match_changes as changes
left join warehouse.teams as home on changes.home_team = home.team
left join warehouse.teams as away on changes.away_team = away.team
left join matches
    on
        changes.new_match_date = matches.match_date
        and changes.new_home_team = matches.home_team
        and changes.new_away_team = matches.away_team
        and changes.new_home_score = matches.home_score
        and changes.new_away_score = matches.away_score
order by changes.run_id, changes.match_date, changes.home_team, changes.away_team;
