-- Give a month the `sampled` intervals. Its ratings and ranks stay.
update restated_ratings
set
    rating_sd = sampled.rating_sd,
    rating_low = sampled.rating_low,
    rating_high = sampled.rating_high,
    rank_low = sampled.rank_low,
    rank_high = sampled.rank_high,
    p_best = sampled.p_best
from sampled
where
    restated_ratings.system = $system
    and restated_ratings.month = $month
    and restated_ratings.team = sampled.team;

update restated_months set method = 'nuts'
where system = $system and month = $month and part = 'table';
