-- How closely each system agreed with FIFA in each comparable month.
select
    month,
    system,
    team_count,
    rank_correlation,
    top20_overlap,
    mean_absolute_gap
from fifa_agreement
order by month, system;
