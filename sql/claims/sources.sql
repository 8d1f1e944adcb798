-- The state of each of the named sources.
with named as (
    select
        unnest(cast($names as text[])) as source,
        generate_subscripts(cast($names as text[]), 1) as place
),

claimed as (
    select
        source,
        count(home_score) as result_count,
        count(*) - count(home_score) as fixture_count,
        max(match_date) filter (where home_score is not null) as last_match_date
    from claims
    group by source
)

select
    named.source,
    cast(source_reads.read_on as text) as read_on,
    cast(claimed.last_match_date as text) as last_match_date,
    coalesce(claimed.result_count, 0) as result_count,
    coalesce(claimed.fixture_count, 0) as fixture_count,
    (
        select count(distinct disputes.match_id) from match_disputes as disputes
        where named.source in (disputes.chosen_source, disputes.other_source)
    ) as dispute_count,
    problems.message as problem
from named
left join source_reads on named.source = source_reads.source
left join claimed on named.source = claimed.source
left join problems on 'source ' || named.source = problems.topic
order by named.place;
