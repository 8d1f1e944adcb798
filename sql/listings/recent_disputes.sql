-- Newest first, where the sources differ on a score or a team, and no edit or award settles it.
select
    cast(matches.match_date as text) as match_date,
    format(
        '{} {}-{} {}', matches.home_team, matches.home_score, matches.away_score, matches.away_team
    ) as result,
    disputes.chosen_source,
    disputes.other,
    disputes.other_source,
    disputes.reason
from match_disputes as disputes
inner join matches on disputes.match_id = matches.match_id
where
    disputes.field in ('score', 'teams')
    and matches.source != 'edit'
    and not matches.awarded
    and matches.match_date >= $since
order by matches.match_date desc, result asc, disputes.other_source asc;
