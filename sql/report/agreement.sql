-- One data file: how closely each system agreed with FIFA in each comparable month.
with listed as (
    select
        system,
        month,
        team_count,
        round(rank_correlation, 5) as rank_correlation,
        top20_overlap,
        round(mean_absolute_gap, 5) as mean_absolute_gap
    from fifa_agreement
),

lists as (
    select list(columns(*)) from listed
)

select
    'agreement' as name,
    to_json(lists) as content
from lists;
