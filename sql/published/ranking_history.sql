-- One row for each table, on record or restated, and ranked team, beside the month before and FIFA.
set disabled_optimizers = 'build_side_probe_side'; -- or it holds the wide rows in memory twice

create table ranking_history as
with all_tables as (
    select
        * exclude (run_id, fit_id, is_retracted),
        false as is_restated
    from snapshots
    where not is_retracted
    union all by name
    select
        *,
        'backfill' as kind,
        1 as revision,
        false as is_latest,
        true as is_restated
    from restated_months
),

numbered as materialized (
    select
        *,
        cast(row_number() over (
            order by system, is_restated, snapshot_date, revision, kind
        ) as integer) as number
    from all_tables
),

-- A restated table follows the restated one before it. A snapshot follows the one published last in
-- the month before, or else that month's restatement, unless that has seen later matches.
dated as (
    select
        this.*,
        earlier.number as earlier_number,
        earlier.fifa_release_date as earlier_release_date,
        this.last_match_date > earlier.last_match_date as has_new_matches,
        -- A refitted system's ratings may be on a far smaller scale. The record is not rounded.
        case when this.is_restated then if(systems.is_sequential, 2, 5) end as decimals
    from numbered as this
    left join systems on this.system = systems.system
    left join numbered as earlier
        on
            this.system = earlier.system
            and earlier.month = this.month - interval 1 month
            and (earlier.is_restated or (earlier.is_monthly and not this.is_restated))
            and this.last_match_date >= earlier.last_match_date
    qualify row_number() over (partition by this.number order by earlier.is_restated) = 1
),

-- The rows are many, so teams and tables go by number until the end.
known as (
    select
        team_id,
        team,
        cast(row_number() over (order by team) as integer) as team_number
    from warehouse.teams
),

ranked as not materialized (
    select
        numbered.number,
        stored.* exclude (snapshot_id, status, team_id),
        known.team_number
    from warehouse.snapshot_ratings as stored
    inner join numbered on stored.snapshot_id = numbered.snapshot_id
    inner join known on stored.team_id = known.team_id
    where stored.rank is not null
    union all by name
    select
        numbered.number,
        stored.* exclude (system, month, team),
        known.team_number
    from warehouse.restated_ratings as stored
    inner join numbered
        on
            stored.system = numbered.system
            and stored.month = numbered.month
            and numbered.is_restated
    inner join known on stored.team = known.team
),

-- Ratings that rounding would make level, though their ranks differ, stay as they are.
close as (
    select
        ranked.number,
        rounded(ranked.rating, dated.decimals) as rating
    from ranked
    inner join dated on ranked.number = dated.number
    group by all
    having min(ranked.rank) < max(ranked.rank)
),

fifa as (
    select
        fifa_rankings.release_date,
        known.team_number,
        fifa_rankings.rank,
        fifa_rankings.points
    from fifa_rankings
    inner join known on fifa_rankings.team_id = known.team_id
),

-- Both sides are ranked again among the teams that both rank.
compared as (
    select
        ranked.number,
        ranked.team_number,
        cast(
            rank() over (partition by ranked.number order by fifa.rank)
            - rank() over (partition by ranked.number order by ranked.rank) as integer
        ) as fifa_gap
    from ranked
    inner join dated on ranked.number = dated.number
    inner join fifa
        on dated.fifa_release_date = fifa.release_date and ranked.team_number = fifa.team_number
    where fifa.rank is not null
)

select
    dated.* exclude (number, earlier_number, earlier_release_date, decimals),
    known.team_id,
    ranked.* exclude (number, team_number) replace (
        rounded(ranked.rating, if(close.number is null, decimals, null)) as rating,
        rounded(ranked.rating_sd, decimals - 1) as rating_sd,
        rounded(ranked.rating_low, decimals - 1) as rating_low,
        rounded(ranked.rating_high, decimals - 1) as rating_high,
        rounded(ranked.attack, decimals - 1) as attack,
        rounded(ranked.defence, decimals - 1) as defence,
        rounded(ranked.inconsistency, decimals - 1) as inconsistency
    ),
    known.team,
    fifa.rank as fifa_rank,
    fifa.points as fifa_points,
    earlier.rank - ranked.rank as rank_change,
    rounded(rounded(ranked.rating, decimals) - rounded(earlier.rating, decimals), decimals)
        as rating_change,
    earlier_fifa.rank - fifa.rank as fifa_rank_change,
    compared.fifa_gap,
    ranked.rank + compared.fifa_gap not between ranked.rank_low and ranked.rank_high
        as fifa_outside_interval,
    $dataset as dataset
from ranked
inner join dated on ranked.number = dated.number
inner join known on ranked.team_number = known.team_number
left join ranked as earlier
    on dated.earlier_number = earlier.number and ranked.team_number = earlier.team_number
left join fifa
    on dated.fifa_release_date = fifa.release_date and ranked.team_number = fifa.team_number
left join fifa as earlier_fifa
    on
        dated.earlier_release_date = earlier_fifa.release_date
        and ranked.team_number = earlier_fifa.team_number
left join compared
    on ranked.number = compared.number and ranked.team_number = compared.team_number
left join close on ranked.number = close.number and rounded(ranked.rating, decimals) = close.rating
order by ranked.number, ranked.rank, ranked.team_number;

reset disabled_optimizers;
