-- What every view needs, as one JSON object: the systems, the teams and the months on offer.
with listed_systems as (
    select
        system,
        is_default
    from systems
),

listed_teams as (
    select
        report_teams.*,
        teams.fifa_code,
        teams.confederation,
        report_teams.team in (select distinct pairings.home_team from pairings) as has_pairings
    from report_teams
    left join teams on report_teams.team_id = teams.team_id
),

listed_months as (
    select
        system,
        strftime(month, '%Y-%m') as month,
        snapshot_id,
        snapshot_date,
        kind,
        method,
        last_match_date,
        fifa_release_date,
        comparable,
        is_latest,
        if(
            snapshot_id in (select distinct ranking_history.snapshot_id from ranking_history),
            rankings_file,
            null
        ) as rankings_file
    from report_months
),

month_lists as (
    select list(columns(*)) from listed_months
)

select
    json_object(
        'systems', (select list(listed_systems) from listed_systems),
        'teams', (select list(listed_teams order by listed_teams.number) from listed_teams),
        'months', (select month_lists from month_lists)
    ) as content;
