-- The matches before a day, with the ratings that their sides brought to them.
select
    matches.match_date,
    matches.neutral,
    matches.home_score,
    matches.away_score,
    elo_matches.home_before,
    elo_matches.away_before
from elo_matches
inner join matches on elo_matches.match_id = matches.match_id
where elo_matches.system = $system and elo_matches.match_date < $day
order by matches.match_date, matches.match_id;
