-- One row for each system's forecast of a played match between FIFA members. FIFA's is left out
-- when its release was not comparable on the day of the forecast.
create table scored_forecasts as
select
    * replace (cast(made_on as date) as made_on, cast(match_date as date) as match_date),
    case
        when system != 'fifa'
            then
                max(if(system = 'fifa', log_loss, null)) over (partition by record, match_id)
                - log_loss
    end as lead_over_fifa
from computed_scored_forecasts
order by record, system, match_date, home_team, match_id;
