-- One row for each month, sequential system and team that has played by then: its change in rating,
-- and the parts that add up to it. Restated.
create table packed_rating_changes as
with ends as (
    select
        system,
        max(month) + interval 1 month as month
    from warehouse.restated_months
    where part = 'table'
    group by system
),

rounded as (
    select
        changes.month,
        changes.system,
        teams.team_id,
        changes.team,
        changes.matches_played,
        rounded_rating(changes.rating) as rating,
        rounded_step(changes.rating - changes.rating_change, changes.rating) as rating_change,
        rounded_points(
            changes.own_matches + changes.confederation_matches + changes.opponents_matches
            + changes.remaining_matches + changes.scale_shift + changes.time + changes.squads
            - changes.rating_change
        ) as mistake,
        rounded_points(changes.own_matches) as own_matches,
        rounded_rating(changes.confederation_matches) as confederation_matches,
        rounded_rating(changes.opponents_matches) as opponents_matches,
        rounded_points(changes.remaining_matches) as remaining_matches,
        rounded_rating(changes.scale_shift) as scale_shift,
        rounded_points(changes.time) as time,
        rounded_points(changes.squads) as squads,
        changes.remaining_matches = 0 and changes.confederation_matches = 0
        and changes.opponents_matches = 0 and changes.matches_played > 0 as is_own,
        lead(changes.month, 1, cast(ends.month as date)) over (
            partition by changes.system, changes.team order by changes.month
        ) as next_month
    from warehouse.rating_changes as changes
    inner join teams on changes.team = teams.team
    inner join ends on changes.system = ends.system
),

-- One part takes up what rounding took from the others. A mistake stays, for the checks to find.
balanced as (
    select
        *,
        rating_change + mistake - own_matches - confederation_matches - opponents_matches
        - remaining_matches - scale_shift - time - squads as rest
    from rounded
)

select
    month,
    system,
    team_id,
    team,
    matches_played,
    rating,
    rating_change,
    rounded_points(own_matches + if(is_own, rest, 0)) as own_matches,
    time,
    squads,
    confederation_matches,
    opponents_matches,
    rounded_points(remaining_matches + if(is_own, 0, rest)) as remaining_matches,
    scale_shift,
    cast(date_diff('month', month, next_month) - 1 as integer) as quiet_months
from balanced
order by system, month, team;

-- A month in which a team neither played nor moved is not stored. It follows from the row before.
create view rating_changes as
with quiet as (
    select
        *,
        unnest(generate_series(1, quiet_months)) as months_later
    from packed_rating_changes
    where quiet_months > 0
)

select
    month,
    system,
    team_id,
    team,
    matches_played,
    rating,
    rating_change,
    own_matches,
    round(confederation_matches + opponents_matches + remaining_matches + scale_shift, 3) + 0
        as other_matches,
    time,
    squads,
    confederation_matches,
    opponents_matches,
    remaining_matches,
    scale_shift
from packed_rating_changes
union all
select
    cast(month + to_months(cast(months_later as integer)) as date) as month,
    system,
    team_id,
    team,
    0 as matches_played,
    rating,
    0 as rating_change,
    0 as own_matches,
    0 as other_matches,
    0 as time,
    0 as squads,
    0 as confederation_matches,
    0 as opponents_matches,
    0 as remaining_matches,
    0 as scale_shift
from quiet;

comment on table packed_rating_changes is 'The rows behind `rating_changes`. Read that view.';
