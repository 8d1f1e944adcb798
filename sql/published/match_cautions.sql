-- One row for each result to be taken with care: it is disputed, or it rests on one source though
-- another covers such matches. An edit settles a result, and an award explains a difference.
create table match_cautions as
with objections as (
    select
        disputes.match_id,
        string_agg(
            if(
                disputes.field = 'result',
                'FIFA''s points imply ' || disputes.other,
                format(
                    '{} has {} {}-{} {}', claims.source,
                    claims.home_team, claims.home_score, claims.away_score, claims.away_team
                )
            ),
            '; ' order by disputes.other_source
        ) as detail
    from match_disputes as disputes
    left join match_claims as claims
        on disputes.match_id = claims.match_id and disputes.other_source = claims.source
    where disputes.field in ('score', 'teams', 'result')
    group by disputes.match_id
),

second_source as (
    select min(match_date) as first_date from match_claims
    where source != 'edit'
    group by source
    order by first_date
    limit 1 offset 1
)

select
    matches.match_id,
    if(objections.detail is null, 'one source', 'disputed') as caution,
    coalesce(objections.detail, 'only ' || matches.source || ' has it') as detail
from matches
inner join teams as home on matches.home_team = home.team
inner join teams as away on matches.away_team = away.team
left join objections on matches.match_id = objections.match_id
where
    matches.source != 'edit'
    and not matches.awarded
    and (
        objections.detail is not null
        or (
            not matches.confirmed
            and home.is_member
            and away.is_member
            and matches.match_date >= (select second_source.first_date from second_source)
        )
    )
order by matches.match_date, matches.match_id;
