-- The words for each cause of a move.
select * exclude (part) from move_reasons
order by position, points_from;
