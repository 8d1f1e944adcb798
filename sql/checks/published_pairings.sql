-- One row for each system. A null or NaN probability makes the error 1.
select
    system,
    min(least(p_home, p_draw, p_away)) as least_probability,
    max(least(abs(p_home + p_draw + p_away - 1), 1)) as largest_sum_error
from pairings
group by system;
