-- What each match gave in FIFA's formula, by year.
select
    year(sides.match_date) as part,
    sides.* exclude (team, match_id, opponent, tournament, release_date, points_before),
    case matches.shootout_winner
        when sides.team then 'won'
        when sides.opponent then 'lost'
    end as shootout
from fifa_match_points as sides
left join matches on sides.match_id = matches.match_id
order by sides.match_date, sides.team, sides.opponent, sides.points_before;
